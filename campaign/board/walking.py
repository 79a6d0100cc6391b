"""What a move costs, and what the rules say of it. A drag and its drop both ask here."""

import math
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from campaign.board.fields import on_map
from campaign.board.models import Token
from campaign.board.png import mask_bits
from campaign.board.scenery import grid_of, obstacles_on, raster_on
from campaign.board.sight import sight_of
from campaign.board.stage import maps_in_play
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.awaiting import why_wait
from campaign.creatures.statuses.conditions import confided_statuses, forbidden, in_force, obstacles
from campaign.table.events import event
from campaign.table.models import Seat
from campaign.table.refusals import stale
from campaign.table.wording import distance_words, in_language
from rules.board import Point
from rules.board.paths import Ground, Way, find_way
from rules.movement import Stride
from rules.packs import Crawl
from rules.statuses import Condition, speed


@event
def turn_names() -> Mapping[str, str]:
    """For each creature in a fight, by its id: a name for its latest turn."""
    raise NotImplementedError


class Move(NamedTuple):
    way: Way
    is_walked: bool  # Otherwise the GM has lifted the token over whatever lay between.
    turn: str
    stride: Stride
    objection: str
    warnings: list[str]

    @property
    def end(self) -> Point:
        return self.way.points[-1]

    @property
    def text(self) -> str:
        stride = self.stride
        total = distance_words(stride.used)
        if self.turn:
            figures = {"used": total, "speed": distance_words(stride.speed)}
            total = _("%(used)s of %(speed)s") % figures
        extras = (
            (stride.before, _("%s earlier")),
            (stride.difficult, _("%s for difficult terrain")),
            (stride.crawled, _("%s for crawling")),
        )
        working = [words % distance_words(metres) for metres, words in extras if metres]
        if not working:
            return total
        return f"{total} ({' + '.join([distance_words(stride.metres), *working])})"


def plan_move(seat: Seat, token: Token, dropped_at: Point) -> Move:
    creature = token.creature
    # On a map that is being prepared, nobody walks: the GM only sets the pieces.
    in_play = token.map in maps_in_play()
    turn = turn_names.ask().get(str(creature.pk), "") if in_play else ""
    way, is_walked = _way(seat, token, dropped_at, counted=bool(turn))
    conditions = _known_conditions(creature) if in_play else []
    stride = Stride(
        way.metres,
        way.difficult,
        crawling=any(each.has(Crawl) for each in conditions),
        before=token.walked if turn and turn == token.walked_in else 0,
        speed=creature.speed if speed(conditions, creature.speed) else 0,
    )
    if not in_play or way.points[-1] == way.points[0]:
        return Move(way, is_walked, turn, stride, "", [])
    objection = why_stuck(creature) or _fear(seat, token, conditions, way.points[-1])
    warnings: list[str] = []
    if turn:
        warnings += filter(None, obstacles(seat, creature))
        if stride.excess and not objection:
            words = {"who": creature, "distance": distance_words(stride.excess)}
            warnings.append(_("%(who)s goes %(distance)s too far for one turn.") % words)
        if not is_walked:
            warnings.append(_("No way leads there, so it is counted in a straight line."))
    return Move(way, is_walked, turn, stride, objection, warnings)


def _way(seat: Seat, token: Token, dropped_at: Point, *, counted: bool) -> tuple[Way, bool]:
    """And whether it is walked. The GM may lift a token over walls, and does outside a fight."""
    ground, start = _ground(seat, token), token.place
    end = ground.cell_of(on_map(token.map, dropped_at))
    end = end if raster_on(token.map).holds(end) else dropped_at
    way = find_way(ground, start, end) if counted or not seat.is_gm else None
    if way and (way.points[-1] == end or not seat.is_gm):
        return way, True
    if seat.is_gm:
        return ground.straight(start, end), ground.is_clear(start, end)
    # One sentence for a wall, the unexplored and too long a way, so that it gives none away.
    raise stale(_("%s knows no way there. Try a shorter move.") % token.creature)


def _ground(seat: Seat, token: Token) -> Ground:
    map_, start = token.map, token.place
    raster, beside = raster_on(map_), (token.size / 2 + 1) * map_.cell
    knows = raster.holds if seat.is_gm else sight_of(map_, seat).knows

    def allows(point: Point) -> bool:
        """Anyone can feel their way into the dark, a step at a time."""
        return raster.holds(point) and (math.dist(start, point) <= beside or knows(point))

    difficult = raster.rows(mask_bits(raster, map_.difficult)) if map_.difficult else b""
    is_difficult = partial(raster.is_set, difficult)
    return Ground(grid_of(map_), token.size, obstacles_on(map_).blocks, allows, is_difficult)


def _known_conditions(creature: Creature) -> list[Condition]:
    return [*in_force(creature), *confided_statuses(creature)]


def why_stuck(creature: Creature) -> str:
    if not creature.hp:
        return _("%s has no hit points left.") % creature
    if creature.speed <= 0:
        return _("%s has a speed of 0.") % creature
    cause = forbidden(creature, _known_conditions(creature), ["movement"])
    return cause or why_wait(creature, ["movement"])


def _fear(seat: Seat, token: Token, conditions: list[Condition], end: Point) -> str:
    """A source that the seat does not see stops nothing, since a refusal would point at it."""
    fears = {each.source: each.status for each in conditions if each.forbids("approach")}
    for source, status in fears.items():
        creature = Creature.find(source)
        feared = sight_of(token.map, seat).tokens.get(creature) if creature else None
        if feared is None or feared is token:
            continue
        was, now = (
            grid_of(token.map).between(point, token.size, feared.place, feared.size)
            for point in (token.place, end)
        )
        if now < was and not math.isclose(now, was):
            names = {"who": token.creature, "source": feared.creature}
            sentence = _("%(who)s may not go nearer to %(source)s: %(status)s.")
            return sentence % (names | {"status": in_language(status.name)})
    return ""
