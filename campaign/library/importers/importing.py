"""The GM imports a file or a pasted text into the library."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from campaign.content import shelf
from campaign.content.files.errors import UnreadableError, listed
from campaign.library.importers.adventures.files import File, files_in, listing_in
from campaign.library.importers.bestiaries import read_bestiary
from campaign.library.importers.files import read_file, read_text
from campaign.library.importers.findings import Reading
from campaign.library.importers.keying import Holdings
from campaign.library.importers.limits import LONGEST_TITLE, MAX_BYTES
from campaign.library.importers.planning import plan_of
from campaign.library.importers.stat_blocks import Typed
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import ActionForm
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import bold, in_language, phrase
from rules.packs import KINDS, Text

MOST_IN_A_NOTICE = 5
MOST_REPORTED = 500
MOST_NAMED = 13  # One more than is shown, for the dots.


def read_upload(upload: "UploadedFile[bytes]") -> Reading:
    return read_file(upload.read(MAX_BYTES + 1), upload.name or "")


class ImportForm(ActionForm):
    file = forms.FileField(label=_("File"), required=False, allow_empty_file=True)
    text = forms.CharField(label=_("Pasted text"), required=False, strip=False)
    name = forms.CharField(label=_("Name"), required=False, max_length=LONGEST_TITLE)
    listing = forms.CharField(required=False)  # Where `file` is several, end to end.
    figures = forms.JSONField(label=_("Missing figures"), required=False)

    def clean_figures(self) -> Typed:
        """As in {"Grishka": {"hp": 24}}."""
        given = self.cleaned_data["figures"] or {}
        if not isinstance(given, dict) or not all(isinstance(it, dict) for it in given.values()):
            raise ValidationError(gettext("Give the figures by creature, then by name."))
        return {name: {key: str(it) for key, it in own.items()} for name, own in given.items()}

    def reading(self) -> Reading:
        """Of the files, or else of the text."""
        fields = super().arguments()
        if upload := fields["file"]:
            if fields["listing"]:
                files = files_in(upload, listing_in(fields["listing"]))
            else:
                files = [File.of(it.name or "", it.read()) for it in self.files.getlist("file")]
            if len(files) > 1 or files[0].suffix == ".zip":
                return read_bestiary(files, fields["figures"])
            return read_file(files[0].read(), files[0].path, fields["name"], fields["figures"])
        if not fields["text"].strip():
            raise UnreadableError(gettext("Choose a file, or paste some text."))
        return read_text(fields["text"], fields["name"], fields["figures"])

    def prepare(self) -> None:
        try:
            self._reading = self.reading()
        except UnreadableError as error:
            raise refusal_of_unreadable(error) from error

    def arguments(self) -> dict[str, Any]:
        return {"reading": self._reading}


@action(ImportForm, by=GM)
def import_content(play: Play, *, reading: Reading) -> None:
    try:
        plan = plan_of(reading, Holdings(of_the_table=True))
    except UnreadableError as error:
        raise refusal_of_unreadable(error) from error
    stored = {kind: entries for kind in KINDS if (entries := plan.to_store(kind))}
    if not stored:
        raise stale(gettext("The library already has all of this."))
    for kind, entries in stored.items():
        shelf.store(play, kind, entries)
    names = [entry.name for entries in stored.values() for entry in entries]
    told = partial(content_imported, count=len(names), names=names[:MOST_NAMED])
    play.tell(told(left_out=_first_few(plan.left_out)) if plan.left_out else told(), GM_ALONE)


@entry_kind("content_imported")
def content_imported(*, count: int, names: Sequence[Text], left_out: Sequence[str] = ()) -> Card:
    worded = [in_language(name) for name in names]
    if count == 1:
        title = gettext("Imported into the library: %(name)s")
        return Card(phrase(title, name=bold(worded[0])), working=left_out)
    title = ngettext(
        "%(count)s entry imported into the library",
        "%(count)s entries imported into the library",
        count,
    )
    return Card(phrase(title, count=bold(count)), working=[listed(worded), *left_out])


def refusal_of_unreadable(error: UnreadableError) -> RefusalError:
    mistakes = error.mistakes
    return RefusalError("\n".join(_first_few(mistakes)), mistakes=mistakes[:MOST_REPORTED])


def _first_few(lines: list[str]) -> list[str]:
    return lines[:MOST_IN_A_NOTICE] + (["…"] if lines[MOST_IN_A_NOTICE:] else [])
