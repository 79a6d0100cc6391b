"""What a move costs, and what the rules say of it. A drag and its drop both ask here."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaign.board.models import Token
from campaign.board.stage import Stage, stage_for
from campaign.board.ways import way_of
from campaign.content.rulebook import rulebook
from campaign.creatures.statuses.awaiting import why_wait
from campaign.creatures.statuses.conditions import confided_statuses, forbidden, in_force, obstacles
from campaign.table.events import event
from campaign.table.models import Seat
from campaign.table.wording import distance_words, in_language
from rules.board import Point
from rules.board.paths import Way
from rules.movement import Stride
from rules.packs import Crawl
from rules.statuses import Condition, speed


@event
def turn_names() -> Mapping[str, str]:
    """For each creature in a fight, by its id: a name for its latest turn."""
    raise NotImplementedError


@dataclass(frozen=True)
class Move:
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
            total = _("%(used)s of %(speed)s") % {
                "used": total,
                "speed": distance_words(stride.speed),
            }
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
    book, creature = rulebook(), token.creature
    stage = stage_for(token.map_id)
    # On a map that is being prepared, nobody walks: the GM only sets the pieces.
    in_play = stage.scenery.shown
    turn = turn_names.ask().get(str(creature.pk), "") if in_play else ""
    way, is_walked = way_of(stage, seat, token, dropped_at, counted=bool(turn))
    conditions = [*in_force(book, creature), *confided_statuses(book, creature)] if in_play else []
    stride = Stride(
        way.metres,
        way.difficult,
        crawling=any(each.has(Crawl) for each in conditions),
        before=token.walked if turn and turn == token.walked_in else 0,
        speed=creature.speed if speed(conditions, creature.speed) else 0,
    )
    if not in_play or way.points[-1] == way.points[0]:
        return Move(way, is_walked, turn, stride, "", [])
    book = rulebook()
    objection = (
        _objection(token, conditions)
        or why_wait(seat, book, creature, ["movement"])
        or _fear(stage, seat, token, conditions, way.points[-1])
    )
    warnings: list[str] = []
    if turn:
        warnings += filter(None, obstacles(seat, creature))
        if stride.excess and not objection:
            words = {"who": creature, "distance": distance_words(stride.excess)}
            warnings.append(_("%(who)s goes %(distance)s too far for one turn.") % words)
        if not is_walked:
            warnings.append(_("No way leads there, so it is counted in a straight line."))
    return Move(way, is_walked, turn, stride, objection, warnings)


def _objection(token: Token, conditions: list[Condition]) -> str:
    creature = token.creature
    if not creature.hp:
        return _("%s has no hit points left.") % creature
    if creature.speed <= 0:
        return _("%s has a speed of 0.") % creature
    return forbidden(creature, conditions, ["movement"])


def _fear(stage: Stage, seat: Seat, token: Token, conditions: list[Condition], end: Point) -> str:
    """A source that the seat does not see stops nothing, since a refusal would point at it."""
    fears = {each.source: each.status for each in conditions if each.forbids("approach")}
    for source, status in fears.items():
        feared = stage.token_of(source)
        if feared is None or feared == token or feared not in stage.sight(seat).tokens:
            continue
        was, now = (
            stage.grid.between(point, token.size, (feared.x, feared.y), feared.size)
            for point in ((token.x, token.y), end)
        )
        if now < was and not math.isclose(now, was):
            names = {"who": token.creature, "source": feared.creature}
            sentence = _("%(who)s may not go nearer to %(source)s: %(status)s.")
            return sentence % (names | {"status": in_language(status.name)})
    return ""
