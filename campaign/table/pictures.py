"""Reading an uploaded picture, whatever it is then cut down to."""

import base64
import binascii
from io import BytesIO
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from campaign.table.forms import ActionForm

MAX_MEGAPIXELS = 64
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")


def upright_picture(upload: IO[bytes], *, side: int) -> Image.Image:
    """In RGBA and stripped of metadata. A JPEG is decoded no finer than `side` pixels need."""
    too_large = _("This picture has more than %d megapixels.") % MAX_MEGAPIXELS
    try:
        with Image.open(upload, formats=FORMATS) as picture:
            if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
                raise ValidationError(too_large)
            picture.draft("RGB", (side, side))
            upright = ImageOps.exif_transpose(picture)
            if upright.mode.startswith("I"):  # 16-bit greys would clip to white.
                upright = upright.point(lambda level: level / 256)
            upright = upright.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise ValidationError(too_large) from error
    except (OSError, ValueError, SyntaxError) as error:
        cause = _("This file is damaged, or is not a JPEG, PNG, WebP, GIF, BMP or AVIF picture.")
        raise ValidationError(cause) from error
    upright.info.clear()
    return upright


def as_webp(picture: Image.Image, **options: Any) -> bytes:
    output = BytesIO()
    picture.save(output, "WEBP", **options)
    return output.getvalue()


class PictureForm(ActionForm):
    """Its field `picture` is an uploaded file or base64, decoded before the campaign is locked."""

    decoded: Any = None

    def decode(self, upload: IO[bytes]) -> Any:
        raise NotImplementedError

    def prepare(self) -> None:
        try:
            upload: Any = self.files.get("picture")
            if upload is None and self.data.get("picture"):
                upload = BytesIO(base64.b64decode(self.data["picture"], validate=True))
            self.decoded = None if upload is None else self.decode(upload)
        except (binascii.Error, ValueError):
            self.decoded = ValidationError(_("Send the picture as base64."))
        except ValidationError as error:
            self.decoded = error

    def clean_picture(self) -> Any:
        if isinstance(self.decoded, ValidationError):
            raise self.decoded
        return self.decoded
