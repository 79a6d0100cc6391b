"""Laying a spell's area on its caster's map, and finding who is under it."""

import math

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from campaign.board.bearings import bearing_between, tokens_seen
from campaign.board.fields import PointsField, on_map
from campaign.board.models import Map, Mark
from campaign.board.scenery import barriers_on, grid_of, raster_on
from campaign.board.sight import sight_of
from campaign.board.stage import maps_in_play, standing_token, tokens_on
from campaign.board.tools.marks import FREEHAND
from campaign.board.tools.panels import is_drawable, is_sheltered, seen_under
from campaign.creatures.effects import aiming
from campaign.creatures.effects.summaries import shape_words
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.models import Creature
from campaign.table.models import Seat
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import distance_words
from rules.board import Point
from rules.board.areas import Area, aimed_area, stopped_short


@aiming.can_aim.listen()
def _can_aim(seat: Seat, user: Creature) -> bool:
    token = standing_token(user)
    return bool(token and token.map in maps_in_play() and user in tokens_seen(token.map, seat))


@aiming.aimed_at.listen()
def _aimed_at(seat: Seat, user: Creature, item: Item, point: str) -> aiming.Aimed:
    """A wall that the seat knows of is an obstacle. Against any other, the area bursts early."""
    token = standing_token(user)
    if not item.has_area:
        raise RefusalError(gettext("%s has no area. Choose its targets.") % item, field="aim")
    if token is None or not _can_aim(seat, user):
        raise stale(gettext("%s is not on the map.") % user, field="aim")
    map_, grid, sight = token.map, grid_of(token.map), sight_of(token.map, seat)
    towards, size = on_map(map_, _point(point)), grid.units(item.area_size)
    caster = token.place, token.size
    area = aimed_area(item.area, size, *caster, towards, map_.cell, ranged=bool(item.range))
    if area is None:
        raise RefusalError(gettext("Aim further from %s.") % user, field="aim")
    known = b"" if sight.gm else raster_on(map_).rows(sight.known())
    obstacle, metres = "", grid.between(*caster, area.source, 1)
    if item.range and metres > item.range:
        words = {"distance": distance_words(metres), "range": distance_words(item.range)}
        obstacle = gettext("That is %(distance)s away, and its range is %(range)s.") % words
    elif is_sheltered(token.place, area.source, sight, known):
        obstacle = gettext("A wall or a closed door is in the way.")
    burst = area if sight.gm else stopped_short(area, token.place, barriers_on(map_))
    return aiming.Aimed(_under(burst, map_), seen_under(area, sight, known), obstacle)


def _point(text: str) -> Point:
    try:
        points: list[Point] = PointsField(most=1).clean(text)
    except ValidationError as error:
        raise RefusalError(error.messages[0], field="aim") from error
    return points[0]


def _under(area: Area, map_: Map) -> list[Creature]:
    """Hidden creatures too, and sheltered by every wall, known or not."""
    barriers = barriers_on(map_)
    return [
        creature
        for creature, token in tokens_on(map_).items()
        if not all(barriers.blocks(area.source, it) for it in area.touches(token.place, token.size))
    ]


@aiming.laid_templates.listen()
def _laid_templates() -> list[aiming.Template]:
    found = list[aiming.Template]()
    for mark in (mark for each in maps_in_play() for mark in Mark.where(map=each)):
        if mark.shape != FREEHAND and is_drawable(mark):
            (x, y), (far_x, far_y) = mark.points
            area = Area(mark.shape, (x, y), (far_x, far_y), mark.map.cell)
            size = abs(far_x - x) if mark.shape == "square" else math.dist(area.start, area.end)
            words = shape_words(mark.shape, round(size / grid_of(mark.map).units(1), 1))
            found.append({"id": str(mark.pk), "words": words, "creatures": _under(area, mark.map)})
    return found[::-1]


@aiming.out_of_range.listen()
def _out_of_range(seat: Seat, user: Creature, target: Creature, metres: float) -> str:
    bearing = bearing_between(seat, user, target)
    if bearing is None or bearing.metres is None:
        return gettext("%s is on another map.") % target if bearing and bearing.walled else ""
    if bearing.walled:
        return gettext("A wall or a closed door shields %s.") % target
    words = {"who": target, "distance": distance_words(bearing.metres)}
    too_far = gettext("%(who)s is %(distance)s away: out of range.") % words
    return too_far if bearing.metres > metres else ""
