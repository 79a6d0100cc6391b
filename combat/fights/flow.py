"""From one turn to the next, with all that statuses do on the way.

The turn that players are shown is never that of an enemy they do not see.
"""

from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.board.walking import turn_names
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.cards import tell_turn_lost
from campaign.creatures.statuses.conditions import in_force, obstacles
from campaign.creatures.statuses.turns import cause_of_lost_turn, end_turn, resume_turn, start_turn
from campaign.creatures.timers.passage import Passage
from campaign.table.events import event
from campaign.table.models import Seat
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.state import history
from campaign.table.state.remembering import remembered
from combat.fights import cards
from combat.fights.models import Fight
from rules.durations import ROUND
from rules.statuses import forbidding
from rules.turns import Order


@event
def turn_begins(play: Play, creature: Creature, /) -> None:
    """Features add what follows, such as a new duel for its mind."""


def running_fight() -> Fight:
    fight = Fight.current()
    if not fight.is_on:
        raise stale(_("No fight is under way."))
    return fight


def new_moment(play: Play, order: Order) -> str:
    """A replay gives the same one to the same turn, and another to another."""
    return play.token(f"{order.round} {order.active}")


def save_order(play: Play, order: Order) -> None:
    fight = Fight.current()
    play.change(fight, **fight.values_for(order))


def pass_turn(play: Play, order: Order) -> None:
    """End the active turn, if there is one, and go on until someone can play theirs."""
    fight, playing, may_linger = Fight.current(), None, play.seat.is_gm
    # If nobody can, stop once each has had the chance.
    for _turn in range(len(order.waiting) + len(order.present)):
        order = _closed(play, order)
        former_round = order.round
        order, begins = order.advanced()
        for _round in range(former_round or order.round, order.round):
            spend_round(play, order)
        told = len(play.entries)
        if playing := _begin(play, order, begins=begins):
            break
        may_linger &= not any(entry.public for entry in play.entries[told:])
    values = fight.values_for(order, moment=new_moment(play, order))
    is_seen = playing and not access.is_concealed(playing)
    if is_seen:
        moment = fight.moment_of(order) if _is_announced(order) else values["moment"]
        values["announced"] = {"who": order.active, "round": order.round, "moment": moment}
    play.change(fight, **values)
    if playing is None:
        play.tell(cards.STALLED(), GM_ALONE, headline=True)
    elif not is_seen:
        announce_ahead(play, may_linger=may_linger)
    if playing and begins:
        turn_begins(play, playing)


def pass_turn_ahead(play: Play, creature: Creature, shown: Order) -> Order:
    """A player is done with the turn that they were shown, and the unseen enemy goes on playing."""
    order = Fight.current().order
    place = order[shown.active]
    if place.ended >= shown.round:
        return order
    if place.began < shown.round:
        start_turn(play, creature)
        play.settle()
        if creature.hp:
            turn_begins(play, creature)
    else:
        resume_turn(play, creature)
    end_turn(play, creature)
    return order.with_place(replace(place, began=shown.round, ended=shown.round, forfeits=False))


def _is_announced(order: Order) -> bool:
    """Whether players were told of this turn before it began."""
    fight = Fight.current()
    return "ahead" in fight.announced and fight.announced_turn == (order.active, order.round)


def spend_round(play: Play, order: Order) -> None:
    with Passage(play, fighters={place.who for place in order.present}) as passage:
        passage.run(ROUND, halts=False)


def forfeit_turn(play: Play, creature: Creature) -> None:
    """It loses the turn that it is playing, or else its next."""
    order, who = Fight.current().order, str(creature.pk)
    if order.active == who:
        pass_turn(play, order)
    elif who in order:
        save_order(play, order.with_place(replace(order[who], forfeits=True)))


def _closed(play: Play, order: Order) -> Order:
    if not order.active:
        return order
    if (creature := Creature.find(order.active)) and not creature.absent:
        end_turn(play, creature)
    return order.turn_ended()


def _begin(play: Play, order: Order, *, begins: bool) -> Creature | None:
    """The active creature, if it gets to play."""
    creature = Creature.find(order.active)
    if creature is None or creature.dead or creature.absent:
        return None
    who, audience = creature.name, access.onlookers(creature)
    lost = cause_of_lost_turn(creature)
    forfeits = order[order.active].forfeits
    if creature.hp and lost:
        tell_turn_lost(play, creature, lost)
    elif creature.hp and forfeits:
        play.tell(cards.TURN_FORFEIT(who=who), audience)
    elif creature.hp:
        audience = GM_ALONE if _is_announced(order) else audience
        play.tell(cards.turn(who=who, round=str(order.round)), audience, headline=True)
    if begins:
        start_turn(play, creature)
        play.settle()  # If a caster fell, its spell ends before the next turn is worked out.
    else:
        resume_turn(play, creature)
    return creature if creature.hp and not (lost or forfeits) else None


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
    seen = {str(each.pk): each for each in Creature.where() if not access.is_concealed(each)}
    last = fight.announced_turn
    lingers = may_linger and last and last[0] in seen and not seen[last[0]].holder_id
    shown = _as_seen(seen, last if lingers else None)
    if shown.active and (shown.active, shown.round) != last:
        announced = {"who": shown.active, "round": shown.round, "moment": new_moment(play, shown)}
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


@obstacles.listen()
def _out_of_turn(seat: Seat, creature: Creature) -> str:
    order, who = Fight.current().order, str(creature.pk)
    if who != order.active and who in order and who != order_for(seat).active:
        return _("It is not %s’s turn.") % creature
    return ""


@turn_names.listen()
@remembered
def _turn_names() -> dict[str, str]:
    """A name changes only with its creature's own turn, so it says nothing of a hidden one."""
    fight = Fight.current()
    if not fight.round:
        return {}
    starts = history.newest_first(kind="fight_started", undone=False)
    start = fight.first_moment or next((entry.seq for entry in starts), None)
    announced = dict([fight.announced_turn] if fight.announced_turn else [])
    return {
        place.who: f"{start}:{max(place.began, announced.get(place.who, 0))}"
        for place in fight.order.present
    }
