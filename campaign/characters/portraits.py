"""Portraits: any usual picture becomes a small square, served only to seats that see its owner."""

import base64
import binascii
from io import BytesIO
from typing import IO, Any
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_safe
from PIL import Image, ImageOps

from campaign.characters import access
from campaign.characters.models import Creature, Portrait
from campaign.characters.sheets import tell_edit
from campaign.table.actions import SEATED, action
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Seat
from campaign.table.pages import seated
from campaign.table.play import Play

SIDE = 224
MAX_MEGAPIXELS = 64
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")


def square_webp(upload: IO[bytes]) -> bytes:
    """Upright, cropped towards the top where faces are, and stripped of metadata."""
    too_large = gettext("This picture has more than %d megapixels.") % MAX_MEGAPIXELS
    try:
        with Image.open(upload, formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
                raise ValidationError(too_large)
            picture.draft("RGB", (SIDE * 2, SIDE * 2))
            upright = ImageOps.exif_transpose(picture)
            if upright.mode.startswith("I"):  # 16-bit greys would clip to white.
                upright = upright.point(lambda level: level / 256)
            square = ImageOps.fit(upright.convert("RGBA"), (SIDE, SIDE), centering=(0.5, 0.25))
    except Image.DecompressionBombError as error:
        raise ValidationError(too_large) from error
    except (OSError, ValueError, SyntaxError) as error:
        cause = gettext(
            "This file is damaged, or is not a JPEG, PNG, WebP, GIF, BMP or AVIF picture."
        )
        raise ValidationError(cause) from error
    square.info.clear()
    output = BytesIO()
    square.save(output, "WEBP", quality=78)
    return output.getvalue()


class PortraitForm(ActionForm):
    """`picture` is an uploaded file, or base64 in JSON. Without one, the portrait is removed."""

    creature = RowField(access.controlled, label=gettext_lazy("Character"))
    picture = forms.Field(label=gettext_lazy("Portrait"), required=False)

    decoded: bytes | ValidationError = b""

    def prepare(self) -> None:
        try:
            upload: Any = self.files.get("picture")
            if upload is None and self.data.get("picture"):
                upload = BytesIO(base64.b64decode(self.data["picture"], validate=True))
            self.decoded = b"" if upload is None else square_webp(upload)
        except (binascii.Error, ValueError):
            self.decoded = ValidationError(gettext("Send the picture as base64."))
        except ValidationError as error:
            self.decoded = error

    def clean_picture(self) -> bytes:
        if isinstance(self.decoded, ValidationError):
            raise self.decoded
        return self.decoded


@action(PortraitForm, by=SEATED)
def set_portrait(play: Play, *, creature: Creature, picture: bytes) -> None:
    stored = Portrait.objects.create(campaign=play.campaign, webp=picture).pk if picture else ""
    tell_edit(play, creature, creature, play.change(creature, portrait=str(stored)))


def portrait_among(creatures: QuerySet[Creature], portrait_id: UUID) -> HttpResponse:
    if not creatures.filter(portrait=str(portrait_id)).exists():
        raise Http404
    return HttpResponse(
        Portrait.objects.get(pk=portrait_id).webp,
        content_type="image/webp",
        headers={"Cache-Control": "private, max-age=31536000, immutable"},
    )


@require_safe
@seated
def portrait(
    request: HttpRequest, seat: Seat, *, watching: bool, portrait_id: UUID
) -> HttpResponse:
    return portrait_among(access.visible(seat), portrait_id)
