"""Universal VTT files (.dd2vtt, .uvtt, .df2vtt), read in cells from the picture's top left."""

import base64
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from campaign.board.limits import MAX_DOORS, MAX_LAMPS, MAX_WALLS
from campaign.board.maps import limits
from campaign.content.files.decoding import decoded
from campaign.content.files.errors import UnreadableError, at, syntax_mistake
from campaign.table.models import Facts

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
OBJECT_START = re.compile(r"\s*\{")
OWN_KEY = re.compile(r'"(?:map_size|line_of_sight|pixels_per_grid)"\s*:')
MAX_VALUES = 2_000_000
FARTHEST = 1e9
USUAL_RANGE = 4
LONGEST_PATH = 1000
PATH_SIGNS = re.compile(r"[.:\\]")

Place = tuple[str | int, ...]
PLACES = 6  # Decimal places that a coordinate keeps.


class Portal(NamedTuple):
    ends: list[float]
    is_open: bool


class Light(NamedTuple):
    x: float
    y: float
    range: float


@dataclass(frozen=True)
class Plan:
    columns: float
    rows: float
    walls: list[list[float]]
    doors: list[Portal]
    lights: list[Light]
    ambient: float | None  # From 0, black, to 1.
    image: str  # In base64. Empty if the file has none, or only names one.

    def picture(self) -> bytes:
        """Empty if it is not base64 after all."""
        try:  # Line breaks are skipped, and so is padding in excess.
            return base64.urlsafe_b64decode(self.image + "==")
        except ValueError:
            return b""


def is_uvtt(data: bytes, file_name: str) -> bool:
    if file_name.lower().endswith(SUFFIXES):
        return True
    return bool(OBJECT_START.match(decoded(data[:1000])[0]) and OWN_KEY.search(decoded(data)[0]))


def read_uvtt(data: bytes) -> Plan:
    document = _document(data)
    resolution = document["resolution"]
    columns, rows = _pair(resolution.get("map_size"), ("resolution", "map_size"))
    if not (1 <= columns <= limits.MAX_CELLS and 1 <= rows <= limits.MAX_CELLS):
        cause = _("A map has 1 to %(most)d cells a side, and this one has %(size)s.")
        size = f"{columns:g} × {rows:g}"
        raise UnreadableError(cause % {"most": limits.MAX_CELLS, "size": size})
    origin = resolution.get("map_origin") or {"x": 0, "y": 0}
    frame = Frame(*_pair(origin, ("resolution", "map_origin")), columns, rows)
    walls, doors = list(frame.walls(document)), list(frame.doors(document))
    lights = list(frame.lights(document))
    for count, most, cause in (
        (len(walls), MAX_WALLS, _("A map has at most %(most)s walls, not %(count)s.")),
        (len(doors), MAX_DOORS, _("A map has at most %(most)s doors, not %(count)s.")),
        (len(lights), MAX_LAMPS, _("A map has at most %(most)s lights, not %(count)s.")),
    ):
        if count > most:
            limit, found = (number_format(each, force_grouping=True) for each in (most, count))
            raise UnreadableError(cause % {"most": limit, "count": found})
    return Plan(columns, rows, walls, doors, lights, _ambient(document), _image(document))


class Frame(NamedTuple):
    """What the picture shows. A cropped export still holds the whole map's geometry."""

    left: float
    top: float
    columns: float
    rows: float

    def walls(self, document: Facts) -> Iterator[list[float]]:
        for key in ("line_of_sight", "objects_line_of_sight"):
            for place, line in _items(document.get(key), (key,)):
                points = [self._point(point, spot) for spot, point in _items(line, place)]
                for start, end in pairwise(points):
                    if wall := clipped([*start, *end], self.columns, self.rows):
                        yield wall

    def doors(self, document: Facts) -> Iterator[Portal]:
        for place, portal in _items(document.get("portals"), ("portals",)):
            bounds = _items(_fields(portal, place).get("bounds"), (*place, "bounds"))
            points = [self._point(point, spot) for spot, point in bounds]
            if len(points) < 2:
                raise _damaged((*place, "bounds"), _("A door needs its two ends."))
            if ends := clipped([*points[0], *points[-1]], self.columns, self.rows):
                yield Portal(ends, portal.get("closed") in (False, "false"))

    def lights(self, document: Facts) -> Iterator[Light]:
        for place, light in _items(document.get("lights"), ("lights",)):
            x, y = self._point(_fields(light, place).get("position"), (*place, "position"))
            reach = light.get("range")
            reach = USUAL_RANGE if reach is None else _number(reach, (*place, "range"))
            if 0 <= x <= self.columns and 0 <= y <= self.rows:
                yield Light(x, y, max(reach, 0))

    def _point(self, value: object, place: Place) -> tuple[float, float]:
        x, y = _pair(value, place)
        return round(x - self.left, PLACES), round(y - self.top, PLACES)


def _document(data: bytes) -> Facts:
    if len(data) > limits.MAX_FILE_SIZE:
        raise UnreadableError(limits.too_large())
    text, _encoding = decoded(data)
    not_a_map = _("This is not a Universal VTT map. Export it again as .dd2vtt, .uvtt or .df2vtt.")
    if not OBJECT_START.match(text):
        raise UnreadableError(not_a_map if text.strip() else _("This file is empty."))
    # Counted before parsing, which takes twenty times the size of "[],[],[]…" in memory.
    if sum(map(text.count, ",[{")) > MAX_VALUES:
        raise UnreadableError(_("This map has far too many walls. Export a smaller part of it."))
    try:
        document: Facts = json.loads(text, strict=False)  # Base64 may be wrapped in lines.
    except json.JSONDecodeError as error:
        cause = _("This map’s file is cut short or damaged. Export or copy it again.")
        raise UnreadableError(f"{cause} {syntax_mistake(error)}") from error
    except (RecursionError, ValueError) as error:
        raise UnreadableError(not_a_map) from error
    if not isinstance(document.get("resolution"), dict):
        if OWN_KEY.search(text):
            raise _damaged(("resolution",), _("This is needed."))
        raise UnreadableError(not_a_map)
    return document


def _items(value: object, place: Place) -> Iterator[tuple[Place, Any]]:
    if value is not None and not isinstance(value, list):
        raise _damaged(place, _("It must be a list."))
    return (((*place, number), item) for number, item in enumerate(value or (), start=1))


def _fields(value: object, place: Place) -> Facts:
    if not isinstance(value, dict):
        cause = _("It must be a set of fields, between braces.")
        raise _damaged(place, _("This is needed.") if value is None else cause)
    return value


def _pair(value: object, place: Place) -> tuple[float, float]:
    fields = _fields(value, place)
    return _number(fields.get("x"), (*place, "x")), _number(fields.get("y"), (*place, "y"))


def _number(value: Any, place: Place) -> float:
    try:
        if not isinstance(value, bool) and abs(number := float(value)) < FARTHEST:
            return number
    except (TypeError, ValueError, OverflowError):
        pass
    raise _damaged(place, _("It must be a number, within the usual range."))


def _damaged(place: Place, cause: str) -> UnreadableError:
    opening, where = _("This map’s file is damaged."), " › ".join(map(str, place))
    return UnreadableError(f"{opening} {at(where, cause)}")


def _ambient(document: Facts) -> float | None:
    environment = document.get("environment")
    colour = environment.get("ambient_light") if isinstance(environment, dict) else None
    found = re.fullmatch("#?(?:[0-9a-f]{2})?([0-9a-f]{6})", str(colour).lower())
    return max(bytes.fromhex(found[1])) / 255 if found else None


def _image(document: Facts) -> str:
    image = document.get("image")
    if not isinstance(image, str):
        return ""
    if image.startswith("data:"):
        return image.partition(",")[2]
    return "" if len(image) < LONGEST_PATH and PATH_SIGNS.search(image) else image.strip()


def clipped(segment: list[float], width: float, height: float) -> list[float] | None:
    """The part that lies on the map, edges included, by Liang and Barsky's method."""
    # Unrounded, 2.3 - 0.3 is short of 2, which would put a wall along an edge outside the map.
    x1, y1, x2, y2 = (round(value, PLACES) for value in segment)
    dx, dy = x2 - x1, y2 - y1
    enters, leaves = 0.0, 1.0
    for speed, room in ((-dx, x1), (dx, width - x1), (-dy, y1), (dy, height - y1)):
        if speed < 0:
            enters = max(enters, room / speed)
        elif speed > 0:
            leaves = min(leaves, room / speed)
        elif room < 0:
            return None
    start, end = (
        [round(x1 + t * dx, PLACES) + 0.0, round(y1 + t * dy, PLACES) + 0.0]  # Never -0.0.
        for t in (enters, leaves)
    )
    return start + end if enters < leaves and start != end else None
