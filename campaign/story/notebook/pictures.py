"""A note's pictures: fine enough for a map, and served only to those who may read the note."""

import hashlib
from dataclasses import asdict, dataclass
from typing import IO
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_safe
from PIL import Image

from campaign.story.adventures.picture_models import NotePicture
from campaign.story.notebook import access
from campaign.story.notebook.markup import PICTURE_PREFIX, picture_keys
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.limits import storage
from campaign.table.models import Seat
from campaign.table.pages import seated
from campaign.table.pictures import PictureForm, as_webp, upright_picture
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import RefusalError

FULL_SIDE = 4096
SMALL_SIDE = 1200
MAX_PICTURES = 500


@dataclass(frozen=True)
class Decoded:
    key: str
    webp: bytes
    small_webp: bytes
    width: int
    height: int


def decoded_picture(upload: IO[bytes]) -> Decoded:
    picture = upright_picture(upload, side=FULL_SIDE)
    picture.thumbnail((FULL_SIDE, FULL_SIDE), Image.Resampling.LANCZOS)
    size, full, small = picture.size, as_webp(picture, quality=88, method=2), b""
    if max(size) > SMALL_SIDE:
        picture.thumbnail((SMALL_SIDE, SMALL_SIDE), Image.Resampling.LANCZOS)
        small = as_webp(picture, quality=80)
    return Decoded(hashlib.sha256(full).hexdigest()[:10], full, small, *size)


class NotePictureForm(PictureForm):
    picture = forms.Field(label=gettext_lazy("Picture"), required=False)

    def decode(self, upload: IO[bytes]) -> Decoded:
        return decoded_picture(upload)

    def clean_picture(self) -> Decoded:
        decoded: Decoded | None = super().clean_picture()
        if decoded is None:
            raise forms.ValidationError(self.fields["picture"].error_messages["required"])
        return decoded


@action(NotePictureForm, by=GM)
def add_picture(play: Play, *, picture: Decoded) -> None:
    """Its entry gives the address to write in a note. The same picture is stored once."""
    kept = NotePicture.where()
    if not kept.where(key=picture.key):
        if len(kept) >= MAX_PICTURES:
            raise RefusalError(gettext("A campaign holds at most %d pictures.") % MAX_PICTURES)
        storage.require_room(play.campaign.pk, len(picture.webp) + len(picture.small_webp))
        play.create(NotePicture, **asdict(picture))
    play.tell(picture_added(key=picture.key), GM_ALONE, quiet=True)


@entry_kind("picture_added")
def picture_added(*, key: str) -> Card:
    address = PICTURE_PREFIX + key
    return Card(gettext("A picture is uploaded"), working=[address], api={"address": address})


@require_safe
@seated
def picture(
    request: HttpRequest, seat: Seat, *, key: str, note_id: UUID | None = None
) -> HttpResponse:
    found = NotePicture.where(key=key).first()
    if found is None or not (seat.is_gm or _is_shown(seat, note_id, key)):
        raise Http404
    # A browser must ask each time, since the note may have been taken back.
    headers = {"Cache-Control": "private, no-cache", "ETag": f'"{key}"'}
    if unchanged := get_conditional_response(request, etag=headers["ETag"]):
        return HttpResponse(status=unchanged.status_code, headers=headers)
    wants_small = "small" in request.GET and not seat.is_screen  # It may fill a 4K panel.
    stored = NotePicture.objects.defer("webp", "small_webp").get(pk=found.pk)
    webp = (wants_small and stored.small_webp) or stored.webp
    return HttpResponse(webp, content_type="image/webp", headers=headers)


def _is_shown(seat: Seat, note_id: UUID | None, key: str) -> bool:
    note = access.readable_note(seat, str(note_id))
    return note is not None and key in picture_keys(access.words_for(seat, note.text))
