"""Checks that an archive's maps have the shapes that sight, movement and the tiles rely on."""

import base64
from collections import Counter, defaultdict
from collections.abc import Iterator
from io import BytesIO
from math import ceil
from typing import Any

from django.utils.translation import gettext as _
from PIL import Image

from campaign.archive.contents import Rows, Test, is_number
from campaign.archive.refusals import damaged
from campaign.board.limits import MAX_DOORS, MAX_LAMPS, MAX_WALLS
from campaign.board.maps.editing import LARGEST_SCALE, LONGEST, SMALLEST_SCALE, fits
from campaign.board.maps.masking import Place
from campaign.board.maps.tiling import KEPT_SIDE, TILE, level_count
from campaign.board.models import MapPicture
from campaign.board.png import MOST_PIXELS
from campaign.content.files.archive_layout import rows_path
from campaign.table.models import Facts

MAP, PICTURE = "campaign.map", "campaign.mappicture"
WALLS, DOOR, LAMP = "campaign.walls", "campaign.door", "campaign.lamp"
FARTHEST = 10 * LONGEST
LARGEST_TOKEN = 20
MOST_POINTS = 10_000
# An undo may take a map past its limits, and must not make it impossible to import.
COUNT_TOLERANCE = 3


def board_rules() -> dict[str, dict[str, tuple[Test, str]]]:
    """They replace these columns' usual rules, so they also apply to what an undo would write."""
    number, unreadable = _("It must be a number, within the usual range."), _("It cannot be read.")
    place, mask = (_within(-FARTHEST, FARTHEST), number), (_is_mask, unreadable)
    length, reach = (_within(1, FARTHEST), number), (_within(0, FARTHEST), number)
    points = (_list_of(_numbers(2), MOST_POINTS), unreadable)
    return {
        MAP: {
            **dict.fromkeys(("width", "height"), length),
            **dict.fromkeys(("offset_x", "offset_y"), place),
            **dict.fromkeys(("revealed", "covered", "difficult"), mask),
            "metres": (_within(SMALLEST_SCALE, LARGEST_SCALE), number),
            "route": points,
        },
        WALLS: {"segments": (_list_of(_numbers(4), MAX_WALLS), unreadable)},
        DOOR: {"ends": (_numbers(4), unreadable)},
        LAMP: {"x": place, "y": place, "bright": reach, "dim": reach},
        "campaign.token": {"x": place, "y": place, "size": (_is_size, number)},
        "campaign.spot": {"x": place, "y": place},
        "campaign.link": dict.fromkeys(("x", "y", "far_x", "far_y"), place),
        "campaign.pin": {"x": place, "y": place, "anchors": (_list_of(_is_text, 20), unreadable)},
        "campaign.glimpse": {"mask": mask},
        "campaign.mark": {"points": points},
    }


def map_faults(row: Facts) -> Iterator[tuple[str, str]]:
    if not fits(row["cell"], row["width"], row["height"]):
        yield _("It must be a number, within the usual range."), "cell"


def check_counts(rows: Rows) -> None:
    for label, most in ((WALLS, MAX_WALLS), (DOOR, MAX_DOORS), (LAMP, MAX_LAMPS)):
        counts: Counter[str] = Counter()
        for row in (row for row in rows[label] if not row["archived"]):
            counts[row["map_id"]] += len(row["segments"]) if label == WALLS else 1
        if max(counts.values(), default=0) > most * COUNT_TOLERANCE:
            raise damaged(_("A map has at most %d of these.") % most, rows_path(label))


def check_tiles(rows: Rows) -> None:
    """After `attach_pictures`. A picture on no map may lack tiles, if its upload was cut short."""
    sizes: dict[str, dict[tuple[int, ...], object]] = defaultdict(dict)
    for tile in rows["campaign.tile"]:
        position = tile["level"], tile["column"], tile["row"]
        sizes[tile["picture_id"]][position] = tile["webp"] and _size_of(tile["webp"])
    used = {row["picture_id"] for row in rows[MAP]}
    for number, row in enumerate(rows[PICTURE], start=1):
        sides, held = (row["width"], row["height"]), sizes[row["id"]].items()
        if not (0 < min(sides) <= max(sides) <= KEPT_SIDE and row["levels"] == level_count(*sides)):
            raise damaged(_("It cannot be read."), rows_path(PICTURE), number)
        wanted = _pyramid(MapPicture(width=sides[0], height=sides[1], levels=row["levels"])).items()
        if not (held == wanted if row["id"] in used else held <= wanted):
            cause = _("Some of its tiles are missing, or of the wrong size.")
            raise damaged(cause, rows_path(PICTURE), number)


def _pyramid(picture: MapPicture) -> dict[tuple[int, ...], object]:
    return {
        (level, column, row): Place(picture, level, column, row).size
        for level in range(picture.levels)
        for column in range(ceil(picture.width / (TILE << level)))
        for row in range(ceil(picture.height / (TILE << level)))
    }


def _size_of(webp: bytes) -> tuple[int, int]:
    with Image.open(BytesIO(webp), formats=["WEBP"]) as tile:
        return tile.size


def _within(low: float, high: float) -> Test:
    return lambda value: is_number(value) and low <= value <= high


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_size(value: object) -> bool:
    return type(value) is int and 1 <= value <= LARGEST_TOKEN


def _list_of(is_item: Test, most: int) -> Test:
    return lambda value: isinstance(value, list) and len(value) <= most and all(map(is_item, value))


def _numbers(count: int) -> Test:
    at_most = _list_of(_within(-FARTHEST, FARTHEST), count)
    return lambda value: at_most(value) and len(value) == count


def _is_mask(value: Any) -> bool:
    """A whole PNG of a mask's size. Its checksums tell, with no need to decode it."""
    if not isinstance(value, str) or not value:
        return value == ""
    try:
        with Image.open(BytesIO(base64.b64decode(value, validate=True)), formats=["PNG"]) as mask:
            mask.verify()
            return mask.width * mask.height <= MOST_PIXELS
    except (ValueError, OSError, SyntaxError, IndexError, Image.DecompressionBombError):
        return False
