"""Ending a turn, delaying it, fleeing, and the GM's hand on the order."""

from dataclasses import replace
from uuid import UUID

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.models import Prompt
from campaign.creatures.prompts.withdrawing import withdraw
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import why_unable
from campaign.creatures.statuses.turns import end_turn
from campaign.table.actions import GM, SEATED, action
from campaign.table.forms import ActionForm, DiceForm, RowField
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import stale
from combat.fights.apparent import announce_ahead, order_for
from combat.fights.flow import active_among, pass_turn, pass_turn_ahead, running_fight, save_order
from combat.fights.initiative import begin_if_ready, roll_for_the_late
from combat.fights.models import Fight
from rules.turns import Order


class TurnForm(DiceForm):
    # The turn that was on screen. If it has passed, nothing happens.
    moment = forms.CharField(label=_("Turn"), max_length=12)


class FleeForm(DiceForm):
    creature = RowField(access.commanded, label=_("Character"))


class ReorderForm(ActionForm):
    creature = RowField(access.visible, label=_("Character"))
    before = RowField(access.visible, label=_("Goes before"), required=False)  # None: last.


@action(TurnForm, by=SEATED)
def next_turn(play: Play, *, moment: str) -> None:
    fight, shown = _fight_at(play, moment)
    if shown.active == fight.active:
        pass_turn(play, fight, fight.order if fight.round else roll_for_the_late(play, fight))
    else:
        creature = access.commanded(play.seat).where(pk=UUID(shown.active))[0]
        _go_on_ahead(play, fight, pass_turn_ahead(play, fight, creature, shown))


@action(TurnForm, by=SEATED)
def delay_turn(play: Play, *, moment: str) -> None:
    """Let the next one play first. An unseen enemy is never the one waited for."""
    fight, shown = _fight_at(play, moment)
    standing = access.visible(play.seat).where(hidden=False, absent=False)
    ids = {str(each.pk) for each in standing if each.hp}
    after = next((who for who in shown.waiting if who in ids), None)
    creature = active_among(access.visible(play.seat), shown)
    if after is None or creature is None:
        raise stale(gettext("Nobody is left to wait for in this round."))
    play.tell("turn_delayed", access.onlookers(creature), {"who": creature.name}, headline=True)
    order = replace(fight.order, active=shown.active).delayed(after)
    if shown.active == fight.active:
        pass_turn(play, fight, order)
    else:
        _go_on_ahead(play, fight, replace(order, active=fight.active))


@action(FleeForm, by=SEATED)
def leave_fight(play: Play, *, creature: Creature) -> None:
    fight, who = running_fight(play), str(creature.pk)
    order = fight.order
    if who not in order:
        raise stale(gettext("%s is not in the fight.") % creature)
    shown = order_for(play.seat, fight)
    if not play.seat.is_gm:
        play.refuse_or_warn(
            "" if who == shown.active else gettext("It is not %s’s turn.") % creature
        )
        play.refuse_or_warn(why_unable(play.seat, rulebook(), creature, "movement"))
    play.tell("fled", access.onlookers(creature), {"who": creature.name}, headline=True)
    withdraw(play, Prompt.where(creature=creature, kind="initiative"))
    if who == order.active:
        end_turn(play, creature)
        pass_turn(play, fight, order.left_by(who))
    elif who == shown.active:
        _go_on_ahead(play, fight, pass_turn_ahead(play, fight, creature, shown).left_by(who))
    elif fight.announced_turn and who == fight.announced_turn[0]:
        _go_on_ahead(play, fight, order.left_by(who))
    else:
        begin_if_ready(play, fight, order.left_by(who))


@action(ReorderForm, by=GM)
def reorder_fight(play: Play, *, creature: Creature, before: Creature | None) -> None:
    fight, who = running_fight(play), str(creature.pk)
    order = fight.order
    for each in (creature, before):
        if each and str(each.pk) not in order:
            raise stale(gettext("%s is not in the fight.") % each)
    to = order.index(str(before.pk)) if before else len(order.places)
    moved = order.moved(who, to - (to > order.index(who)))
    if moved != order:
        save_order(play, fight, moved)
        play.tell("reordered", GM_ALONE, {"who": creature.name})


def _fight_at(play: Play, moment: str) -> tuple[Fight, Order]:
    """The fight, and its order as the seat is shown it."""
    fight = running_fight(play)
    shown = fight.order
    is_theirs = play.seat.is_gm or active_among(access.commanded(play.seat), shown)
    if not is_theirs:
        shown = order_for(play.seat, fight)
        is_theirs = active_among(access.commanded(play.seat), shown)
    if moment not in (fight.moment, fight.moment_of(shown)) or not is_theirs:
        raise stale(gettext("That turn is already over."))
    return fight, shown


def _go_on_ahead(play: Play, fight: Fight, order: Order) -> None:
    """The players move on to the next turn that they see. The GM stays on the unseen enemy's."""
    save_order(play, fight, order)
    announce_ahead(play, fight)
    if not play.has_told:
        play.tell("stalled", GM_ALONE, {})
