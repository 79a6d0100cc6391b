"""The turn that players are shown, which is never that of an enemy they do not see."""

from campaign.creatures.sheets import access
from campaign.creatures.sheets.access import is_concealed
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import in_force
from campaign.table.models import Seat
from campaign.table.play import EVERYONE, Play
from campaign.table.state.remembering import remembered
from combat.fights import cards
from combat.fights.models import Fight, new_moment
from rules.statuses import forbidding
from rules.turns import Order


def order_for(seat: Seat) -> Order:
    fight = Fight.current()
    if seat.is_gm or not fight.is_on:
        return fight.order
    return _as_seen({str(each.pk): each for each in access.visible(seat)}, fight.announced_turn)


def announce_ahead(play: Play, *, may_linger: bool = False) -> None:
    """While an unseen enemy plays, players are told of the next turn that they can see.

    With `may_linger`, a creature that the GM has just played seems to go on playing instead.
    """
    fight = Fight.current()
    seen = {str(each.pk): each for each in Creature.where() if not is_concealed(each)}
    last = fight.announced_turn
    lingers = may_linger and last and last[0] in seen and not seen[last[0]].holder_id
    shown = _as_seen(seen, last if lingers else None)
    if shown.active and (shown.active, shown.round) != last:
        announced = {"who": shown.active, "round": shown.round, "moment": new_moment()}
        play.change(fight, announced=announced | {"ahead": True})
        who, number = seen[shown.active].name, str(shown.round)
        for_gm = cards.turn(who=who, round=number, ahead=True)
        play.tell(cards.turn(who=who, round=number), EVERYONE, for_gm=for_gm, headline=True)


def _as_seen(seen: dict[str, Creature], last: tuple[str, int] | None) -> Order:
    return Fight.current().order.as_seen(seen, lambda who: _can_play(seen[who]), last)


@remembered
def _can_play(creature: Creature) -> bool:
    is_up = bool(creature.hp) and not creature.absent
    return is_up and not forbidding(in_force(creature), "turn")
