"""Healing that comes from no item: one roll, which each creature regains."""

from collections.abc import Sequence
from functools import partial

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import HpFacts, change_hp, hp_line, why_not_healed
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.working import rolled_dice
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind
from campaign.table.dice import Die
from campaign.table.forms import DiceForm
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.wording import bold, phrase, signed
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
    rolled = dice.roll(dice.parse(formula), play.dice)
    total = max(0, rolled.total)
    changes = {each: change_hp(play, each, total) for each in creatures if each not in causes}
    seen = [change.shown for each, change in changes.items() if not access.is_concealed(each)]
    told = partial(healed, formula=formula, total=total, dice=rolled_dice(rolled))
    whole = told(changes=[each.for_gm for each in changes.values()])
    play.tell(told(changes=seen), EVERYONE if seen else GM_ALONE, for_gm=whole)


@entry_kind("healing")
def healed(*, formula: str, total: int, dice: Sequence[Die], changes: list[HpFacts]) -> Card:
    title = phrase(gettext("Healing: %(what)s"), what=bold(formula))
    result = gettext("%s HP") % signed(total)
    return Card(title, dice, result, "good", [*map(hp_line, changes)], topics=["health"])
