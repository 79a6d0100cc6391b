"""The GM begins and ends an exposure to radiation, or sets a dose."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import floor
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.damage.consequences import suffer
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import who_field
from campaign.table.actions import GM, action
from campaign.table.cards import Card, presents, presents_sentence
from campaign.table.forms import (
    ActionForm,
    DecimalField,
    DiceForm,
    RowField,
    RowsField,
    content_named,
    whole_number_field,
)
from campaign.table.models import Facts
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import already_done
from campaign.table.wording import bold, phrase
from campaign.world.ailments.models import Exposure
from campaign.world.ailments.radiation import dose_words, exposures, leave_source
from campaign.world.time.skipping import MAX_AMOUNT, UNIT_LABELS
from rules import radiation
from rules.durations import UNITS

MAX_DOSE = 9999


class ExposeForm(ActionForm):
    creatures = who_field()
    source = forms.CharField(label=_("Source"), max_length=60)
    # With none, until the GM ends it.
    amount = whole_number_field(_("Ends after"), 1, MAX_AMOUNT)
    unit = forms.ChoiceField(label=_("Unit"), choices=UNIT_LABELS, initial="minute", required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("source", shown["ailments"]["sources"])


class LeaveForm(DiceForm):
    exposures = RowsField(exposures, label=_("Source"))


class DoseForm(ActionForm):
    creature = RowField(access.visible, label=_("Character"))
    dose = DecimalField(_("Dose"), 0, MAX_DOSE)


@action(ExposeForm, by=GM)
def irradiate(
    play: Play, *, creatures: Iterable[Creature], source: str, amount: int | None, unit: str
) -> None:
    require("radiation")
    named = content_named(rulebook().radiation_sources, source, "source")
    running = {each.creature_id for each in Exposure.where(source=source)}
    exposed = [each for each in creatures if each.pk not in running and not each.dead]
    if not exposed:
        raise already_done()
    who = ", ".join(each.name for each in exposed)
    play.tell("irradiated", GM_ALONE, {"who": who, "source": named.name})
    for creature in exposed:
        if named.after is None:
            suffer(play, creature, {"effect": "dead"})
        else:
            lasts = amount and amount * UNITS[unit]
            play.create(Exposure, creature=creature, source=source, lasts=lasts)


@action(LeaveForm, by=GM)
def end_exposure(play: Play, *, exposures: Iterable[Exposure]) -> None:
    require("radiation")
    for exposure in exposures:
        leave_source(play, exposure, exposure.creature)


@action(DoseForm, by=GM)
def set_dose(play: Play, *, creature: Creature, dose: float) -> None:
    """It inflicts nothing. Levels above it will burn again."""
    require("radiation")
    exact = Fraction(str(dose))
    for running in exposures(play.seat).where(creature=creature):
        play.change(running, seconds=0, lasts=running.lasts and running.lasts - running.seconds)
    play.change(creature, dose=str(exact), burnt_at=floor(exact))
    play.tell("dose_set", GM_ALONE, {"who": creature.name, "tenths": radiation.tenths(exact)})


@presents("dose_set")
def dose_set_card(facts: Facts) -> Card:
    words = {"who": bold(facts["who"]), "dose": bold(dose_words(facts["tenths"]))}
    return Card(phrase(gettext("The dose of %(who)s is set to %(dose)s"), **words))


presents_sentence("irradiated", _("Radiation for %(who)s: %(source)s"), "radiation")
