"""What an adventure's ZIP says that its Markdown cannot: the order of notes, maps and the cast."""

from typing import Annotated, Any, Literal

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from campaign.board.limits import (
    MAX_DOORS,
    MAX_LAMPS,
    MAX_LIGHT_METRES,
    MAX_LINKS,
    MAX_PINS,
    MAX_WALLS,
)
from campaign.board.maps.limits import MAX_CELLS, MAX_MAPS
from campaign.board.models import Link, Map
from campaign.content.files.decoding import text_of
from campaign.content.files.errors import UnreadableError, at
from campaign.creatures.sheets.creation import MAX_CREATURES, MAX_NEUTRALS
from campaign.creatures.sheets.models import Side
from campaign.story.adventures.models import LONGEST_TITLE

MANIFEST = "veillee-adventure.json"
VERSION = 1
FARTHEST = 1e7


def text(longest: int, shortest: int = 0) -> StringConstraints:
    return StringConstraints(min_length=shortest, max_length=longest, pattern=r"^[^\x00]*$")


Path = Annotated[str, text(4000)]
Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]
Length = Annotated[float, Field(gt=0, le=FARTHEST)]
Reach = Annotated[float, Field(ge=0, le=MAX_LIGHT_METRES)]
Segment = Annotated[list[Coordinate], Field(min_length=4, max_length=4)]


class Shape(BaseModel):
    model_config = ConfigDict(from_attributes=True, use_enum_values=True, allow_inf_nan=False)


class SharedDoor(Shape):
    ends: Segment
    locked: bool = False
    secret: bool = False
    window: bool = False


class SharedLamp(Shape):
    x: Coordinate
    y: Coordinate
    bright: Reach
    dim: Reach
    lit: bool = True


class SharedPin(Shape):
    """Its passage goes by its heading, so that the notes can be edited outside."""

    x: Coordinate
    y: Coordinate
    note: Path
    title: str
    earlier: Annotated[int, Field(ge=0)] = 0  # How many above it in that note have its title.


class SharedLink(Shape):
    maps: tuple[int, int]  # Those of its ends, by their places in the manifest.
    kind: Link.Kind
    x: Coordinate
    y: Coordinate
    secret: bool = False
    far_x: Coordinate
    far_y: Coordinate
    far_secret: bool = False
    locked: bool = False


class MapSettings(Shape):
    """As the GM prepared them. What was explored, and who stands where, stays behind."""

    name: Annotated[str, text(60, 1)]
    width: Length
    height: Length
    grid: Map.Grid
    cell: Length
    offset_x: Coordinate
    offset_y: Coordinate
    metres: Annotated[float, Field(gt=0, le=FARTHEST)]
    grid_drawn: bool
    fog: Map.Fog
    shared_sight: bool
    light: Literal["", "bright", "dim", "dark"]


class SharedMap(Shape):
    settings: MapSettings
    path: Path  # By which the text may name it.
    picture: Path = ""
    walls: Annotated[list[Segment], Field(max_length=MAX_WALLS)] = []
    doors: Annotated[list[SharedDoor], Field(max_length=MAX_DOORS)] = []
    lamps: Annotated[list[SharedLamp], Field(max_length=MAX_LAMPS)] = []
    pins: Annotated[list[SharedPin], Field(max_length=MAX_PINS)] = []


class SharedPerson(Shape):
    name: Annotated[str, text(60, 1)]
    side: Side = Side.NEUTRAL
    alias: Annotated[str, text(60)] = ""
    known: Annotated[str, text(500)] = ""
    secret: Annotated[str, text(10_000)] = ""
    emblem: Annotated[str, text(32)] = ""
    portrait: Path = ""
    sheet: dict[str, Any] = {}  # As a pack writes a creature.


class Manifest(Shape):
    version: int = VERSION
    title: Annotated[str, text(LONGEST_TITLE)] = ""
    level: Annotated[int, Field(ge=0, le=6)] | None = None
    notes: list[Path] = []
    # The file of each picture that the text names otherwise than by its path.
    pictures: dict[Path, Path] = {}
    maps: Annotated[list[SharedMap], Field(max_length=MAX_MAPS)] = []
    links: Annotated[list[SharedLink], Field(max_length=MAX_LINKS)] = []
    cast: Annotated[list[SharedPerson], Field(max_length=MAX_CREATURES + MAX_NEUTRALS)] = []


def read_manifest(data: bytes) -> Manifest:
    try:
        manifest = Manifest.model_validate_json(text_of(data)[0].lstrip("\ufeff"))
    except ValidationError as error:
        place = " › ".join(str(step)[:40] for step in (MANIFEST, *error.errors()[0]["loc"]))
        raise UnreadableError(at(place, _("It cannot be read."))) from error
    if manifest.version > VERSION:
        cause = _(
            "This archive comes from a newer version of Veillée. Update Veillée, then try again."
        )
        raise UnreadableError(cause)
    for each in (it.settings for it in manifest.maps):
        if max(each.width, each.height) > (MAX_CELLS + 1) * min(each.cell, each.width, each.height):
            raise UnreadableError(at(f"{MANIFEST} › {each.name}", _("It cannot be read.")))
    if any(not 0 <= each < len(manifest.maps) for link in manifest.links for each in link.maps):
        raise UnreadableError(at(f"{MANIFEST} › links", _("It cannot be read.")))
    return manifest
