"""Portraits: any usual picture becomes a small square, served only to seats that know its owner."""

from typing import IO
from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe
from PIL import ImageOps

from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import tell_edit
from campaign.creatures.sheets.models import Creature, Portrait
from campaign.table import journal
from campaign.table.actions import SEATED, action
from campaign.table.forms import RowField
from campaign.table.limits import storage
from campaign.table.models import Seat
from campaign.table.pages import seated
from campaign.table.pictures import PictureForm, as_webp, upright_picture
from campaign.table.play import Play
from campaign.table.state import writing
from campaign.table.state.rows import Rows

SIDE = 224


class PortraitForm(PictureForm):
    """Without a picture, the portrait is removed."""

    creature = RowField(access.controlled, label=gettext_lazy("Character"))
    picture = forms.Field(label=gettext_lazy("Portrait"), required=False)

    def decode(self, upload: IO[bytes]) -> bytes:
        return as_portrait(upload)


def as_portrait(upload: IO[bytes]) -> bytes:
    """Cropped towards the top, where faces are."""
    upright = upright_picture(upload, side=SIDE * 2)
    return as_webp(ImageOps.fit(upright, (SIDE, SIDE), centering=(0.5, 0.25)), quality=78)


@action(PortraitForm, by=SEATED)
def set_portrait(play: Play, *, creature: Creature, picture: bytes | None) -> None:
    moved = play.change(creature, portrait=store_portrait(play, picture) if picture else "")
    tell_edit(play, creature, creature, moved)


def store_portrait(play: Play, webp: bytes) -> str:
    storage.require_room(play.campaign.pk, len(webp))
    stored = Portrait(campaign_id=play.campaign.pk, webp=webp)
    writing.store(stored)
    return str(stored.pk)


def portrait_among(creatures: Rows[Creature], portrait_id: UUID) -> HttpResponse:
    if (owner := creatures.where(portrait=str(portrait_id)).first()) is None:
        raise Http404
    return served_portrait(owner.campaign_id, portrait_id)


def served_portrait(campaign_id: UUID, portrait_id: UUID) -> HttpResponse:
    return HttpResponse(
        get_object_or_404(Portrait, pk=portrait_id, campaign_id=campaign_id).webp,
        content_type="image/webp",
        headers={"Cache-Control": "private, max-age=31536000, immutable"},
    )


@require_safe
@seated
def portrait(request: HttpRequest, seat: Seat, *, portrait_id: UUID) -> HttpResponse:
    known = Rows([*access.visible(seat), *access.met(seat)])
    if not known.where(portrait=str(portrait_id)):
        cards = journal.readable(seat).filter(undone=False, facts__face__portrait=str(portrait_id))
        if cards.exists():  # A card keeps the face that its speaker had then.
            return served_portrait(seat.campaign_id, portrait_id)
    return portrait_among(known, portrait_id)
