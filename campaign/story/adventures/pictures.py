"""The story's pictures: fine enough for a map, stored once each, and named by an opaque key."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import IO

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_safe
from PIL import Image

from campaign.story.adventures import limits
from campaign.story.adventures.fields import adventure_field
from campaign.story.adventures.models import Adventure, Attachment, NotePicture
from campaign.story.adventures.rewriting import note_an_addition
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.limits import storage
from campaign.table.models import Seat
from campaign.table.pages import seated
from campaign.table.pictures import PictureForm, as_webp, upright_picture
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.state.remembering import remembered

FULL_SIDE = 4096
SMALL_SIDE = 1200
PICTURE_PREFIX = "picture-"  # With its key, the address that a text gives for a stored picture.
LONGEST_TARGET = 4000


@dataclass(frozen=True)
class Decoded:
    key: str
    webp: bytes
    small_webp: bytes
    width: int
    height: int


def key_of(webp: bytes) -> str:
    return hashlib.sha256(webp).hexdigest()[:10]


def decoded_picture(upload: IO[bytes]) -> Decoded:
    picture = upright_picture(upload, side=FULL_SIDE)
    picture.thumbnail((FULL_SIDE, FULL_SIDE), Image.Resampling.LANCZOS)
    size, full, small = picture.size, as_webp(picture, quality=88, method=2), b""
    if max(size) > SMALL_SIDE:
        picture.thumbnail((SMALL_SIDE, SMALL_SIDE), Image.Resampling.LANCZOS)
        small = as_webp(picture, quality=80)
    return Decoded(key_of(full), full, small, *size)


def picture_by_key(key: str) -> NotePicture | None:
    return _by_key().get(key)


@remembered
def _by_key() -> dict[str, NotePicture]:
    return {each.key: each for each in NotePicture.where()}


def store_pictures(play: Play, pictures: Iterable[Decoded], *, other_bytes: int = 0) -> None:
    """Those that are new. `other_bytes` are stored with them, and take from the same room."""
    new = {each.key: each for each in pictures if not picture_by_key(each.key)}
    if new and len(_by_key()) + len(new) > limits.MAX_PICTURES:
        raise RefusalError(gettext("A campaign holds at most %d pictures.") % limits.MAX_PICTURES)
    if size := other_bytes + sum(len(each.webp) + len(each.small_webp) for each in new.values()):
        storage.require_room(play.campaign.pk, size)
    for picture in new.values():
        play.create(NotePicture, **asdict(picture))


class StoryPictureForm(PictureForm):
    """With an adventure and a `target`, it is the picture that its text names so."""

    picture = forms.Field(label=gettext_lazy("Picture"), required=False)
    adventure = adventure_field(required=False)
    target = forms.CharField(required=False, max_length=LONGEST_TARGET)

    def decode(self, upload: IO[bytes]) -> Decoded:
        return decoded_picture(upload)

    def clean_picture(self) -> Decoded:
        decoded: Decoded | None = super().clean_picture()
        if decoded is None:
            raise forms.ValidationError(self.fields["picture"].error_messages["required"])
        return decoded


@action(StoryPictureForm, by=GM)
def add_picture(play: Play, *, picture: Decoded, adventure: Adventure | None, target: str) -> None:
    """Its entry gives the address to write in a text."""
    store_pictures(play, [picture])
    if adventure and target:
        place = {"adventure": adventure, "kind": Attachment.Kind.PICTURE, "path": target}
        for former in Attachment.where(**place):
            play.change(former, archived=True)
        play.create(Attachment, key=picture.key, **place)
        note_an_addition(play, adventure)
        limits.require_attachments(len(Attachment.where()))
    play.tell(picture_added(key=picture.key), GM_ALONE, quiet=True)


@entry_kind("picture_added")
def picture_added(*, key: str) -> Card:
    address = PICTURE_PREFIX + key
    return Card(gettext("A picture is uploaded"), working=[address], api={"address": address})


@require_safe
@seated
def gm_picture(request: HttpRequest, seat: Seat, *, key: str) -> HttpResponse:
    if not seat.is_gm:
        raise Http404
    return picture_response(request, seat, key)


def picture_response(request: HttpRequest, seat: Seat, key: str) -> HttpResponse:
    """The caller has checked that this seat may see it."""
    if (found := picture_by_key(key)) is None:
        raise Http404
    # A browser must ask each time, since it may have been taken back.
    headers = {"Cache-Control": "private, no-cache", "ETag": f'"{key}"'}
    if unchanged := get_conditional_response(request, etag=headers["ETag"]):
        return HttpResponse(status=unchanged.status_code, headers=headers)
    wants_small = "small" in request.GET and not seat.is_screen  # It may fill a 4K panel.
    stored = NotePicture.objects.defer("webp", "small_webp").get(pk=found.pk)
    webp = (wants_small and stored.small_webp) or stored.webp
    return HttpResponse(webp, content_type="image/webp", headers=headers)
