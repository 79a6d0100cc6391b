"""The campaign's sounds: those of its adventures, and those that the GM uploads apart."""

from pathlib import PurePosixPath
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.maps.uploads import LONGEST_FILE_NAME, UPLOAD_KEY, Upload
from campaign.story.adventures import limits
from campaign.story.adventures.models import Attachment, file_digest
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, RowField
from campaign.table.limits import storage
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.state import writing
from campaign.table.state.remembering import remembered
from campaign.table.state.rows import current

MEDIA_TYPES = {
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".aac": "audio/aac",
    ".ogg": "audio/ogg",
    ".oga": "audio/ogg",
    ".opus": "audio/ogg",
    ".wav": "audio/wav",
    ".flac": "audio/flac",
}
MAX_SOUND_BYTES = 40 * limits.MEGABYTE


@remembered
def sounds() -> dict[str, Attachment]:
    """By digest, which tells nothing of a file's name."""
    return {each.digest: each for each in Attachment.where(kind=Attachment.Kind.SOUND)}


def name_of(sound: Attachment) -> str:
    return PurePosixPath(sound.path).stem


def media_type(path: str) -> str:
    return MEDIA_TYPES.get(PurePosixPath(path).suffix.lower(), "")


def too_large() -> str:
    return gettext("A sound takes at most %d MB.") % (MAX_SOUND_BYTES // limits.MEGABYTE)


def require_the_size_of_a_sound(size: int) -> None:
    if size > MAX_SOUND_BYTES:
        raise RefusalError(too_large())


class SoundForm(ActionForm):
    """The file is sent with it as `file`, or beforehand in chunks, under the key `upload`."""

    name = forms.CharField(label=_("Name"), max_length=LONGEST_FILE_NAME)
    upload = forms.RegexField(rf"^{UPLOAD_KEY}\Z", label=_("File"), required=False)
    size = forms.IntegerField(label=_("File"), min_value=0, required=False)

    def prepare(self) -> None:
        """A refusal waits for `arguments`, since a retry finds its answer and no file."""
        self._read: dict[str, Any] | RefusalError
        try:
            self._read = self._file()
        except RefusalError as refusal:
            self._read = refusal

    def _file(self) -> dict[str, Any]:
        fields = super().arguments()
        if not media_type(fields["name"]):
            raise RefusalError(gettext("Choose an MP3, M4A, AAC, Ogg, Opus, WAV or FLAC file."))
        sent, upload = self.files.get("file"), None
        require_the_size_of_a_sound(getattr(sent, "size", None) or fields["size"] or 0)
        content = b"".join(sent.chunks()) if sent else b""
        if fields["upload"] and fields["size"] and not sent:
            upload = Upload(current.state.campaign.pk, fields["upload"])
            with upload.open(fields["size"]) as whole:
                whole.seek(0)
                content = whole.read()
        if not content:
            raise RefusalError(gettext("This file is empty."))
        return {"path": PurePosixPath(fields["name"]).name, "content": content, "upload": upload}

    def arguments(self) -> dict[str, Any]:
        if isinstance(self._read, RefusalError):
            raise self._read
        return self._read


class OwnSoundForm(ActionForm):
    sound = RowField(lambda _seat: Attachment.where(kind=Attachment.Kind.SOUND), label=_("Sound"))


@action(SoundForm, by=GM)
def add_sound(play: Play, *, path: str, content: bytes, upload: Upload | None) -> None:
    digest = file_digest(content)
    if same := sounds().get(digest):
        raise RefusalError(gettext("You already have this sound, as “%s”.") % name_of(same))
    storage.require_room(play.campaign.pk, len(content))
    kind = Attachment.Kind.SOUND
    sound = play.create(Attachment, kind=kind, path=path, digest=digest, content=content)
    limits.require_attachments(len(Attachment.where()))
    if upload:
        writing.also(upload.discard)
    play.tell(ADDED(name=name_of(sound)), GM_ALONE, quiet=True)


@action(OwnSoundForm, by=GM)
def remove_sound(play: Play, *, sound: Attachment) -> None:
    play.change(sound, archived=True)
    play.tell(REMOVED(name=name_of(sound)), GM_ALONE)


ADDED = presents_sentence("sound_added", _("A sound is uploaded: %(name)s"))
REMOVED = presents_sentence("sound_removed", _("A sound is removed: %(name)s"))
