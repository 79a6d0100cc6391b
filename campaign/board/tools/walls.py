"""Drawing walls and doors, and the eraser that takes them and lamps away."""
# ruff: noqa: A002 (the API names a field `map`)

from collections.abc import Callable
from itertools import pairwise

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.board.doors import DoorForm
from campaign.board.fields import StrokeForm, placed, radius_field, rounded, tell_edit, two_ends
from campaign.board.limits import MAX_DOORS, MAX_WALLS
from campaign.board.models import Door, Lamp, Map, Walls
from campaign.content.rulebook import rulebook
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import EditForm, field_of
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from rules.board import Point
from rules.board.drafting import Line, Sweep, around_door, length_of

DOOR_TOLERANCE = 0.25  # How far from a door, in cells, the wall that it cuts may run.
# As multiples of the map's width plus its height. They bound what one erasure costs.
LONGEST_SWEEP, WIDEST_ERASER = 10, 0.05

WALLS_DRAWN = presents_sentence("walls_drawn", _("Walls drawn on %(map)s"))
PLAN_ERASED = presents_sentence("plan_erased", _("Walls, doors or lamps erased on %(map)s"))
DOOR_DRAWN = presents_sentence("door_drawn", _("Door added on %(map)s"))
DOOR_EDITED = presents_sentence("door_edited", _("Door changed on %(map)s"))
DOOR_REMOVED = presents_sentence("door_removed", _("Door removed from %(map)s"))


class EraserForm(StrokeForm):
    radius = radius_field()


class NewDoorForm(StrokeForm):
    locked = field_of(Door, "locked")
    secret = field_of(Door, "secret")
    window = field_of(Door, "window")


class EditDoorForm(DoorForm, EditForm):
    locked = field_of(Door, "locked")
    secret = field_of(Door, "secret")
    window = field_of(Door, "window")


@action(StrokeForm, by=GM)
def draw_walls(play: Play, *, map: Map, points: list[Point]) -> None:
    lines = [(a, b) for a, b in pairwise(placed(map, points)) if a != b]
    if not lines:
        raise RefusalError(gettext("Give two different points."), field="points")
    # A door stays a way through, whichever was drawn first.
    for door in Door.where(map=map):
        cut = _doorway(_line(door.ends), map)
        lines = [part for line in lines for part in cut(line)]
    if lines:
        play.create(Walls, map=map, segments=[_segment(line) for line in lines])
    _refuse_too_many_walls(map)
    tell_edit(play, WALLS_DRAWN, map)


@action(EraserForm, by=GM)
def erase_plan(play: Play, *, map: Map, points: list[Point], radius: float) -> None:
    """Whatever the stroke touches of walls, doors and lamps."""
    if length_of(points) > LONGEST_SWEEP * (map.width + map.height):
        raise RefusalError(gettext("This stroke is too long. Erase in several."), field="points")
    sweep = Sweep(points, min(radius, WIDEST_ERASER * (map.width + map.height)))
    _redraw_walls(play, map, lambda line: [] if sweep.touches(line) else [line])
    for door in Door.where(map=map):
        if sweep.touches(_line(door.ends)):
            play.change(door, archived=True)
    for lamp in Lamp.where(map=map) if rulebook().options.hazards else ():
        if sweep.touches(((lamp.x, lamp.y), (lamp.x, lamp.y))):
            play.change(lamp, archived=True)
    tell_edit(play, PLAN_ERASED, map)


@action(NewDoorForm, by=GM)
def draw_door(play: Play, *, map: Map, points: list[Point], **traits: bool) -> None:
    ends = two_ends(placed(map, points))
    if len(Door.where(map=map)) >= MAX_DOORS:
        raise RefusalError(gettext("A map has at most %d doors.") % MAX_DOORS)
    _redraw_walls(play, map, _doorway(ends, map))
    _refuse_too_many_walls(map)
    play.create(Door, map=map, ends=_segment(ends), **_settled(traits))
    tell_edit(play, DOOR_DRAWN, map)


@action(EditDoorForm, by=GM)
def edit_door(play: Play, *, door: Door, **values: bool) -> None:
    play.change(door, **_settled(values))
    tell_edit(play, DOOR_EDITED, door.map)


@action(DoorForm, by=GM)
def remove_door(play: Play, *, door: Door) -> None:
    play.change(door, archived=True)
    tell_edit(play, DOOR_REMOVED, door.map)


def _settled(traits: dict[str, bool]) -> dict[str, bool]:
    """A window is open, with no lock and no secret. Either of those makes a shut door."""
    if traits.get("window"):
        return {"window": True, "is_open": True, "locked": False, "secret": False}
    return traits | {"window": False, "is_open": False} if any(traits.values()) else traits


def _line(segment: list[float]) -> Line:
    x1, y1, x2, y2 = segment
    return (x1, y1), (x2, y2)


def _segment(line: Line) -> list[float]:
    return [*rounded(line[0]), *rounded(line[1])]


def _doorway(door: Line, map_: Map) -> Callable[[Line], list[Line]]:
    tolerance = DOOR_TOLERANCE * map_.cell
    nearby = Sweep(door, tolerance)
    return lambda wall: around_door(wall, door, tolerance) if nearby.touches(wall) else [wall]


def _redraw_walls(play: Play, map_: Map, redraw: Callable[[Line], list[Line]]) -> None:
    for row in Walls.where(map=map_):
        before = [_line(segment) for segment in row.segments]
        after = [part for line in before for part in redraw(line)]
        if not after:
            play.change(row, archived=True)
        elif after != before:
            play.change(row, segments=[[*a, *b] for a, b in after])


def _refuse_too_many_walls(map_: Map) -> None:
    if sum(len(row.segments) for row in Walls.where(map=map_)) > MAX_WALLS:
        raise RefusalError(gettext("A map has at most %d walls.") % MAX_WALLS)
