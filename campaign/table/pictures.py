"""Reading an uploaded picture, whatever it is then cut down to."""

import base64
import binascii
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from campaign.table.forms import ActionForm

MAX_MEGAPIXELS = 64
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")
HEIF_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"}
AVIF_BRANDS = {b"avif", b"avis"}

# A picture takes four bytes a pixel, several times over, while it is turned upright.
UPRIGHTING = threading.Lock()

# Pillow's own guard would stop a large battle map. Each reader checks a size before it decodes.
Image.MAX_IMAGE_PIXELS = 250_000_000


@contextmanager
def opened_picture(upload: IO[bytes], megapixels: int) -> Iterator[Image.Image]:
    """Not decoded yet. What goes wrong with it inside the block is a `ValidationError` too."""
    if _is_heic(upload):
        cause = _("A HEIC photo cannot be read here. Export it as JPEG, or send a screenshot.")
        raise ValidationError(cause)
    too_large = _("This picture has more than %d megapixels.") % megapixels
    try:
        with Image.open(upload, formats=FORMATS) as picture:
            if picture.width * picture.height > megapixels * 1_000_000:
                raise ValidationError(too_large)
            yield picture
    except Image.DecompressionBombError as error:
        raise ValidationError(too_large) from error
    except (OSError, ValueError, SyntaxError) as error:
        cause = _("This file is damaged, or is not a JPEG, PNG, WebP, GIF, BMP or AVIF picture.")
        raise ValidationError(cause) from error


def _is_heic(upload: IO[bytes]) -> bool:
    """By the brands that its first box lists, whatever its name. AVIF shares the container."""
    upload.seek(0)
    head = upload.read(256)
    upload.seek(0)
    box = head[: int.from_bytes(head[:4], "big")]
    brands = {box[start : start + 4] for start in range(8, len(box), 4)}
    return box[4:8] == b"ftyp" and bool(brands & HEIF_BRANDS) and not brands & AVIF_BRANDS


def upright_picture(upload: IO[bytes], *, side: int) -> Image.Image:
    """In RGBA and stripped of metadata. A JPEG is decoded no finer than `side` pixels need."""
    with opened_picture(upload, MAX_MEGAPIXELS) as picture, UPRIGHTING:
        picture.draft("RGB", (side, side))
        upright = in_rgba(ImageOps.exif_transpose(picture))
    upright.info.clear()
    return upright


def in_rgba(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit greys would clip to white.
        picture = picture.point(lambda level: level / 256)
    return picture.convert("RGBA")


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
