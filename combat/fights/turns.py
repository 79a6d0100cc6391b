"""Ending a turn, delaying it, fleeing, and changing the order."""

from dataclasses import replace

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.prompts.causes import withdraw
from campaign.creatures.prompts.models import Prompt
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import why_unable
from campaign.creatures.statuses.turns import end_turn
from campaign.table.actions import GM, SEATED, action
from campaign.table.forms import ActionForm, DiceForm, RowField
from campaign.table.models import Seat
from campaign.table.past.replaying import ObjectionError
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.state.rows import row_of
from combat.fights import cards, flow
from combat.fights.flow import pass_turn, pass_turn_ahead, running_fight, save_order
from combat.fights.groups import group_name
from combat.fights.initiative import begin_if_ready, roll_for_the_late
from combat.fights.models import Fight
from rules.turns import Order


class TurnForm(DiceForm):
    fixed = ("moment",)

    # The turn that was on screen. If it has passed, nothing happens.
    moment = forms.CharField(label=_("Turn"), max_length=12)


class FleeForm(DiceForm):
    creature = RowField(access.commanded, label=_("Character"))


class ReorderForm(ActionForm):
    creature = RowField(access.visible, label=_("Character"))
    before = RowField(access.visible, label=_("Goes before"), required=False)  # None: last.


@action(TurnForm, by=SEATED)
def next_turn(play: Play, *, moment: str) -> None:
    shown, order = _shown_order(play, moment), Fight.current().order
    if order.is_turn_of(shown.active):
        pass_turn(play, order if order.round else roll_for_the_late(play))
    else:
        _go_on_ahead(play, pass_turn_ahead(play, row_of(Creature, shown.active), shown))


@action(TurnForm, by=SEATED)
def delay_turn(play: Play, *, moment: str) -> None:
    """Let the next one play first. An unseen enemy is never the one waited for."""
    fight, shown = Fight.current(), _shown_order(play, moment)
    standing = access.visible(play.seat).where(hidden=False, absent=False)
    ids = {str(each.pk) for each in standing if each.hp}
    after = next((who for who in shown.waiting if who in ids), None)
    creature = Creature.find(shown.active)
    if after is None or creature is None:
        raise stale(gettext("Nobody is left to wait for in this round."))
    acting = [each for each in Creature.among(shown.acting) if each.hp] or [creature]
    seen = [each for each in acting if not access.is_concealed(each)] or [creature]
    told, whole = (cards.TURN_DELAYED(who=group_name(each)) for each in (seen, acting))
    play.tell(told, access.onlookers(seen[0]), for_gm=whole, headline=True)
    order = replace(fight.order, active=shown.active).delayed(after)
    if fight.order.is_turn_of(shown.active):
        pass_turn(play, order)
    else:
        _go_on_ahead(play, replace(order, active=fight.active))


@action(FleeForm, by=SEATED)
def leave_fight(play: Play, *, creature: Creature) -> None:
    fight, who = running_fight(), str(creature.pk)
    order = fight.order
    if who not in order:
        raise stale(gettext("%s is not in the fight.") % creature)
    shown = flow.order_for(play.seat)
    if not play.seat.is_gm:
        if who not in shown.acting:
            raise stale(gettext("It is not %s’s turn.") % creature)
        play.refuse_or_warn(why_unable(creature, "movement"))
    play.tell(cards.FLED(who=creature.name), access.onlookers(creature), headline=True)
    withdraw(play, Prompt.where(creature=creature, kind="initiative"))
    if who in order.acting:
        end_turn(play, creature)
        flow.go_on_without(play, order.left_by(who))
    elif who == shown.active:
        _go_on_ahead(play, pass_turn_ahead(play, creature, shown).left_by(who))
    elif fight.announced_turn and who == fight.announced_turn[0]:
        _go_on_ahead(play, order.left_by(who))
    else:
        begin_if_ready(play, order.left_by(who))


@action(ReorderForm, by=GM)
def reorder_fight(play: Play, *, creature: Creature, before: Creature | None) -> None:
    order, who = running_fight().order, str(creature.pk)
    for each in (creature, before):
        if each and str(each.pk) not in order:
            raise stale(gettext("%s is not in the fight.") % each)
    moved = order.moved(who, str(before.pk) if before else "")
    if moved != order:
        save_order(play, moved)
        play.tell(cards.REORDERED(who=creature.name), GM_ALONE)


def _shown_order(play: Play, moment: str) -> Order:
    """The order as the seat sees it. Refuses if that turn is over, or is not the seat's."""
    fight, shown = running_fight(), _as_seen_by(play.seat)
    turn = play.pinned("round", shown.round), play.pinned("turn", shown.active)
    if play.is_replay:
        return _same_turn(play, *turn)
    is_theirs = play.seat.is_gm or flow.may_end(play.seat, shown)
    if moment not in (fight.moment, fight.moment_of(shown)) or not is_theirs:
        raise stale(gettext("That turn is already over."))
    return shown


def _as_seen_by(seat: Seat) -> Order:
    fight = Fight.current()
    return fight.order if seat.is_gm or flow.may_end(seat, fight.order) else flow.order_for(seat)


def _same_turn(play: Play, number: int, who: str) -> Order:
    """Played again, it ends the turn that it had ended. If kept, those before it are passed."""
    while (shown := _as_seen_by(play.seat)).round != number or not shown.is_turn_of(who):
        order = Fight.current().order
        if not (0 < order.round <= number and who in order and order[who].ended < number):
            raise stale(gettext("That turn no longer takes place."))
        cause = gettext("%s has a turn to play first.") % (Creature.find(order.active) or "—")
        if not play.is_kept:
            raise ObjectionError(cause)
        pass_turn(play, order)
    return shown


def _go_on_ahead(play: Play, order: Order) -> None:
    """The players move on to the next turn that they see. The GM stays on the unseen enemy's."""
    save_order(play, order)
    flow.announce_ahead(play)
    if not play.has_told:
        play.tell(cards.STALLED(), GM_ALONE)
