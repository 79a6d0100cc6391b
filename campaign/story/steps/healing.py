"""Healing that comes from no item: one roll, which each creature regains."""

from collections.abc import Sequence

from django import forms
from django.utils.translation import gettext_lazy as _

from campaign.creatures.effects.releasing import check_count, release
from campaign.creatures.effects.terms import Effect
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import why_not_healed
from campaign.creatures.sheets.models import Creature
from campaign.table.actions import GM, action
from campaign.table.forms import DiceForm
from campaign.table.play import Play
from campaign.table.refusals import stale
from rules import dice


class HealingForm(DiceForm):
    creatures = access.who_field()
    formula = forms.CharField(label=_("Formula"), max_length=200)


@action(HealingForm, by=GM)
def roll_healing(play: Play, *, creatures: Sequence[Creature], formula: str) -> None:
    """The dead, and those who cannot breathe, are left out."""
    causes = {each: cause for each in creatures if (cause := why_not_healed(each))}
    if len(causes) == len(creatures):
        raise stale(causes[creatures[0]])
    play.warnings += causes.values()
    dice.parse(formula)
    check_count(creatures)
    release(play, Effect(healing=formula), [each for each in creatures if each not in causes])
