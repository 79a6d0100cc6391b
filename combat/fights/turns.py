"""Ending a turn, delaying it, fleeing, and the GM's hand on the order."""

from django import forms
from django.db.models import Q
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters import access
from campaign.characters.models import Creature
from campaign.library.content import rulebook
from campaign.prompts.withdrawing import withdraw
from campaign.statuses.conditions import hindrance
from campaign.statuses.turns import end_turn
from campaign.table.actions import GM, SEATED, action
from campaign.table.forms import ActionForm, DiceForm, RowField
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import stale
from combat.fights.flow import active_among, pass_turn, running_fight, save_order
from combat.fights.initiative import begin_if_ready, roll_for_the_late
from combat.fights.models import Fight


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
    fight = _fight_at(play, moment)
    pass_turn(play, fight, fight.order if fight.round else roll_for_the_late(play, fight))


@action(TurnForm, by=SEATED)
def delay_turn(play: Play, *, moment: str) -> None:
    """Let the next one play first. A hidden creature is never the one waited for."""
    fight = _fight_at(play, moment)
    order = fight.order
    standing = access.visible(play.seat).filter(
        pk__in=order.waiting, hidden=False, absent=False, hp__gt=0
    )
    ids = {str(pk) for pk in standing.values_list("pk", flat=True)}
    after = next((who for who in order.waiting if who in ids), None)
    creature = active_among(access.visible(play.seat), order)
    if after is None or creature is None:
        raise stale(gettext("Nobody is left to wait for in this round."))
    play.tell("turn_delayed", access.onlookers(creature), {"who": creature.name}, headline=True)
    pass_turn(play, fight, order.delayed(after))


@action(FleeForm, by=SEATED)
def leave_fight(play: Play, *, creature: Creature) -> None:
    fight, who = running_fight(play), str(creature.pk)
    order = fight.order
    if who not in order:
        raise stale(gettext("%s is not in the fight.") % creature)
    if not play.seat.is_gm:
        play.object("" if who == order.active else gettext("It is not %s’s turn.") % creature)
        play.object(hindrance(play.load(rulebook), creature, "movement"))
    play.tell("fled", access.onlookers(creature), {"who": creature.name}, headline=True)
    withdraw(play, Q(creature=creature, kind="initiative"))
    if who == order.active:
        end_turn(play, creature)
        pass_turn(play, fight, order.left_by(who))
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


def _fight_at(play: Play, moment: str) -> Fight:
    fight = running_fight(play)
    is_theirs = play.seat.is_gm or active_among(access.commanded(play.seat), fight.order)
    if moment != fight.moment or not is_theirs:
        raise stale(gettext("That turn is already over."))
    return fight
