"""Puts an archive's pictures back in their rows, once they have proved to be pictures."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

from django.db.models import BinaryField
from django.utils.translation import gettext as _
from PIL import Image

from campaign.archive import limits
from campaign.archive.contents import Rows, columns_of, exported_models
from campaign.archive.refusals import damaged
from campaign.archive.unpacking import Package

MEGAPIXEL = 1_000_000


def attach_pictures(rows: Rows, package: Package) -> None:
    pictures: dict[str, bytes] = {}
    for label, model in exported_models().items():
        names = [name for name, f in columns_of(model).items() if isinstance(f, BinaryField)]
        for row, name in ((row, name) for name in names for row in rows[label]):
            path, row[name] = row[name], b""
            if path:
                row[name] = pictures[path] = package.take(path)
    # Sizes first: they cost nothing to read, and decoding is what a small file can make slow.
    package.limits.check_megapixels(sum(map(_pixels, pictures, pictures.values())) / MEGAPIXEL)
    for path, content in pictures.items():
        with _opened(path, content) as picture:
            picture.load()


def _pixels(path: str, content: bytes) -> int:
    with _opened(path, content) as picture:
        if picture.width * picture.height > limits.MAX_MEGAPIXELS * MEGAPIXEL:
            raise Image.DecompressionBombError
        return picture.width * picture.height


@contextmanager
def _opened(path: str, content: bytes) -> Iterator[Image.Image]:
    try:
        with Image.open(BytesIO(content), formats=["WEBP"]) as picture:
            yield picture
    except Image.DecompressionBombError as error:
        cause = _("This picture has more than %d megapixels.") % limits.MAX_MEGAPIXELS
        raise damaged(cause, path) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise damaged(_("It is not a whole WebP picture."), path) from error
