"""The turn that players are shown, which is never that of an enemy they do not see."""

from collections.abc import Iterable

from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.sight import is_concealed
from campaign.creatures.statuses.conditions import in_force
from campaign.table.models import Seat
from campaign.table.play import EVERYONE, Play
from combat.fights.models import Fight, new_moment
from rules.statuses import forbidding
from rules.turns import Order


def apparent_order(fight: Fight, book: Rulebook, seen: Iterable[Creature]) -> Order:
    """For those who see only these creatures."""
    return _as_seen(fight.order, book, list(seen), fight.announced_turn)


def order_for(seat: Seat, fight: Fight) -> Order:
    if seat.is_gm:
        return fight.order
    return apparent_order(fight, rulebook(), access.visible(seat))


def announce_ahead(play: Play, fight: Fight, *, may_linger: bool = False) -> None:
    """While an unseen enemy plays, players are told of the next turn that they can see.

    With `may_linger`, a creature that the GM has just played seems to go on playing instead.
    """
    everyone = Creature.where()
    seen = {str(each.pk): each for each in everyone if not is_concealed(each)}
    last = fight.announced_turn
    lingers = may_linger and last and last[0] in seen and not seen[last[0]].holder_id
    shown = _as_seen(fight.order, rulebook(), list(seen.values()), last if lingers else None)
    if shown.active and (shown.active, shown.round) != last:
        announced = {"who": shown.active, "round": shown.round, "moment": new_moment()}
        play.change(fight, announced=announced | {"ahead": True})
        facts = {"who": seen[shown.active].name, "round": str(shown.round)}
        play.tell("turn", EVERYONE, facts, gm_facts={"ahead": True}, headline=True)


def _as_seen(
    order: Order, book: Rulebook, seen: list[Creature], last: tuple[str, int] | None
) -> Order:
    by_id = {str(each.pk): each for each in seen}

    def can_play(who: str) -> bool:
        creature = by_id[who]
        is_up = bool(creature.hp) and not creature.absent
        return is_up and not forbidding(in_force(book, creature), "turn")

    return order.as_seen(by_id, can_play, last)
