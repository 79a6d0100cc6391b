"""From one turn to the next, with all that statuses do on the way.

The turn that players are shown is never that of an enemy they do not see.
"""

from collections.abc import Container, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from campaign.board.walking import turn_names
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.cards import tell_turn_lost
from campaign.creatures.statuses.conditions import in_force, obstacles
from campaign.creatures.statuses.source_turns import pass_over
from campaign.creatures.statuses.turns import cause_of_lost_turn, end_turn, resume_turn, start_turn
from campaign.creatures.timers.passage import Passage
from campaign.table.events import event
from campaign.table.models import Seat
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.state import history
from campaign.table.state.remembering import remembered
from combat.fights import cards
from combat.fights.groups import group_name, without_strays
from combat.fights.models import Fight
from rules.durations import ROUND
from rules.packs import Status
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
    fight, may_linger = Fight.current(), play.seat.is_gm
    playing: list[Creature] = []
    beginning: list[str] = []
    # If nobody can, stop once each has had the chance.
    for _turn in range(len(order.waiting) + len(order.present)):
        order = without_strays(_closed(play, order, order.acting))
        former_round = order.round
        order, beginning = order.advanced()
        for _round in range(former_round or order.round, order.round):
            spend_round(play, order)
        told = len(play.entries)
        if playing := _begin(play, order, beginning):
            break
        if len(play.entries) > told:
            may_linger &= not any(entry.public for entry in play.entries[told:])
    seen = [each for each in playing if not access.is_concealed(each)]
    if playing and len(order.acting) > 1:
        idle = [who for who in order.acting if Creature.find(who) not in playing]
        order = _closed(play, replace(order, active=str((seen or playing)[0].pk)), idle)
    values = fight.values_for(order, moment=new_moment(play, order))
    if seen:
        moment = fight.moment_of(order) if _is_announced(order) else values["moment"]
        values["announced"] = {"who": order.active, "round": order.round, "moment": moment}
    play.change(fight, **values)
    if not playing:
        play.tell(cards.STALLED(), GM_ALONE, headline=True)
    elif not seen:
        announce_ahead(play, may_linger=may_linger)
    for creature in playing:
        if str(creature.pk) in beginning:
            turn_begins(play, creature)


def go_on_without(play: Play, order: Order) -> None:
    """One creature's part in the turn is over. The rest of its group plays on, if any can."""
    able = [each for each in Creature.among(order.acting) if _can_play(each)]
    seen = [each for each in able if not access.is_concealed(each)]
    if not able:
        pass_turn(play, order)
        return
    fight, order = Fight.current(), replace(order, active=str((seen or able)[0].pk))
    save_order(play, order)
    if not seen:
        announce_ahead(play)
    elif fight.has_announced(order):
        play.change(fight, announced=fight.announced | {"who": order.active})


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
    return order.with_places([place._replace(began=shown.round, ended=shown.round, forfeits=False)])


def _is_announced(order: Order) -> bool:
    """Whether players were told of this turn before it began."""
    fight = Fight.current()
    return "ahead" in fight.announced and fight.has_announced(order)


def spend_round(play: Play, order: Order) -> None:
    with Passage(play, fighters={place.who for place in order.present}) as passage:
        passage.run(ROUND, halts=False)


def forfeit_turn(play: Play, creature: Creature) -> None:
    """It loses the turn that it is playing, or else its next."""
    order, who = Fight.current().order, str(creature.pk)
    if who in order.acting:
        go_on_without(play, _closed(play, order, [who]))
    elif who in order:
        save_order(play, order.with_places([order[who]._replace(forfeits=True)]))


def _closed(play: Play, order: Order, ending: Sequence[str]) -> Order:
    for who in ending:
        if (creature := Creature.find(who)) and not creature.absent:
            end_turn(play, creature)
    return order.turn_ended(ending) if ending else order


def _begin(play: Play, order: Order, beginning: list[str]) -> list[Creature]:
    """Those of the acting creatures that get to play."""
    members = []
    for who in order.acting:
        if (creature := Creature.find(who)) and not (creature.dead or creature.absent):
            members.append(creature)
        elif creature and who in beginning:
            pass_over(play, creature)
    lost = {each: cause_of_lost_turn(each) for each in members if each.hp}
    able = [each for each in lost if not (lost[each] or order[str(each.pk)].forfeits)]
    if play.has_journal:
        _tell_turn(play, order, able, lost)
    for creature in members:
        if str(creature.pk) in beginning:
            start_turn(play, creature)
            play.settle()  # If a caster fell, its spell ends before the next turn is worked out.
        else:
            resume_turn(play, creature)
    return [each for each in members if each.hp and (each in able or _has_risen(each, lost))]


def _has_risen(creature: Creature, standing_before: Container[Creature]) -> bool:
    """A death save may have brought it round as its turn began."""
    return creature not in standing_before and not cause_of_lost_turn(creature)


def _tell_turn(
    play: Play, order: Order, able: list[Creature], lost: dict[Creature, Status | None]
) -> None:
    if able:
        seen = [each for each in able if not access.is_concealed(each)]
        seen = seen or [min(able, key=lambda each: each.hidden)]
        audience = GM_ALONE if _is_announced(order) else access.onlookers(seen[0])
        shown, whole = (
            cards.turn(who=group_name(it), round=str(order.round)) for it in (seen, able)
        )
        play.tell(shown, audience, for_gm=whole, headline=True)
    for creature, status in lost.items():
        if status:
            tell_turn_lost(play, creature, status)
        elif creature not in able:
            play.tell(cards.TURN_FORFEIT(who=creature.name), access.onlookers(creature))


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
    if shown.active and not fight.has_announced(shown):
        announced = {"who": shown.active, "round": shown.round, "moment": new_moment(play, shown)}
        play.change(fight, announced=announced | {"ahead": True})
        who = group_name([seen[each] for each in shown.acting if _can_play(seen[each])])
        number = str(shown.round)
        for_gm = cards.turn(who=who, round=number, ahead=True)
        play.tell(cards.turn(who=who, round=number), EVERYONE, for_gm=for_gm, headline=True)


def _as_seen(seen: dict[str, Creature], last: tuple[str, int] | None) -> Order:
    return Fight.current().order.as_seen(seen, lambda who: _can_play(seen[who]), last)


@remembered
def _can_play(creature: Creature) -> bool:
    is_up = bool(creature.hp) and not creature.absent
    return is_up and not forbidding(in_force(creature), "turn")


def may_end(seat: Seat, order: Order) -> bool:
    """Whether this turn is the player's. That of a group is the GM's, whoever they have charmed."""
    active = Creature.find(order.active)
    return active in access.commanded(seat) and not order[order.active].group


def round_of_its_turn(seat: Seat, creature: Creature) -> int:
    """0 if it is not its turn. A player may be shown theirs ahead of an unseen enemy's."""
    order, who = Fight.current().order, str(creature.pk)
    if who not in order.acting:
        order = order_for(seat)
    return order.round if who in order.acting else 0


@obstacles.listen()
def out_of_turn(seat: Seat, creature: Creature) -> str:
    if str(creature.pk) in Fight.current().order and not round_of_its_turn(seat, creature):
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
