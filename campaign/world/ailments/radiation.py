"""Radiation: a dose that grows with an exposure, burns at each level, and nausea when it ends."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import Any, Unpack

from django import forms
from django.utils.formats import number_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.damage.consequences import suffer
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.working import CountFacts, count_lines, roll_resistance
from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due, time_passes
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.dice import die_facts
from campaign.table.forms import (
    ActionForm,
    DecimalField,
    DiceForm,
    RowField,
    RowsField,
    content_named,
    whole_number_field,
)
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import already_done
from campaign.table.wording import bold, in_each_language, in_language, phrase
from campaign.world.ailments.models import Exposure
from campaign.world.ailments.symptoms import Cause, tell_symptom
from campaign.world.time.skipping import MAX_AMOUNT, UNIT_LABELS
from rules import radiation
from rules.durations import UNITS
from rules.packs import Text

BURNT = _("Your skin reddens and smarts, as after a day of sun. There has been no such sun.")
QUEASY = _("A taste of metal fills your mouth. Then your stomach turns over.")
LEVEL = _("Radiation burn: the dose has reached level %(level)s.")
NAUSEA = _("Radiation nausea. Successes needed: %(needed)s. Half of 1d6: %(face)s → %(damage)s.")
MAX_DOSE = 9999


class ExposeForm(ActionForm):
    creatures = access.who_field()
    source = forms.CharField(label=_("Source"), max_length=60)
    # With none, until the GM ends it.
    amount = whole_number_field(_("Ends after"), 1, MAX_AMOUNT)
    unit = forms.ChoiceField(label=_("Unit"), choices=UNIT_LABELS, initial="minute", required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("source", shown["ailments"]["sources"])


class LeaveForm(DiceForm):
    exposures = RowsField(Exposure.in_play, label=_("Source"))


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
    play.tell(IRRADIATED(who=who, source=named.name), GM_ALONE)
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
        leave_source(play, exposure)


@action(DoseForm, by=GM)
def set_dose(play: Play, *, creature: Creature, dose: float) -> None:
    """It inflicts nothing. Levels above it will burn again."""
    require("radiation")
    exact = Fraction(str(dose))
    for running in Exposure.where(creature=creature):
        play.change(running, seconds=0, lasts=running.lasts and running.lasts - running.seconds)
    play.change(creature, dose=str(exact), burnt_at=floor(exact))
    play.tell(dose_set(who=creature.name, tenths=radiation.tenths(exact)), GM_ALONE)


def rate_of(exposure: Exposure) -> Fraction:
    return radiation.rate(rulebook().radiation_source(exposure.source), rulebook().options)


def dose_of(creature: Creature) -> Fraction:
    running = Exposure.where(creature=creature)
    return sum((rate_of(each) * each.seconds for each in running), Fraction(creature.dose))


def dose_words(tenths: int) -> str:
    return number_format(f"{tenths // 10}.{tenths % 10}")


def leave_source(play: Play, exposure: Exposure) -> None:
    creature, source = exposure.creature, rulebook().radiation_source(exposure.source)
    dose = dose_of(creature)
    kept = radiation.kept_on_leaving(source, rate_of(exposure) * exposure.seconds)
    play.change(exposure, archived=True)
    play.change(creature, dose=str(Fraction(creature.dose) + kept))
    before, after = radiation.tenths(dose), radiation.tenths(dose_of(creature))
    told = partial(exposure_ended, who=creature.name, source=source.name, tenths=before, kept=after)
    nausea = radiation.nausea_at(dose) if exposure.seconds and not creature.dead else None
    if nausea is None:
        play.tell(told(), GM_ALONE)
        return
    roll = roll_resistance(play, creature, "nausea")
    play.tell(told(needed=nausea.needed, **roll), GM_ALONE)
    if roll["successes"] < nausea.needed:
        [face] = play.dice.roll(1, 6, f"nausea_damage:{creature.pk}")
        damage = radiation.nausea_damage(face)
        why = in_each_language(NAUSEA, needed=nausea.needed, face=face, damage=damage)
        felt = in_each_language(QUEASY)
        tell_symptom(play, creature, felt, _cause(why, face), damage, nausea.severity)


def _cause(why: Text, face: int) -> Cause:
    return {"why": why, "topic": "radiation", "dice": [die_facts(face)]}


def _running(moment: Moment) -> list[Exposure]:
    return Exposure.running(moment) if rulebook().options.radiation else []


@falls_due.listen(90)
def _upcoming(moment: Moment) -> Iterator[Due]:
    running = _running(moment)
    for creature in dict.fromkeys(each.creature for each in running):
        own = Exposure.where(creature=creature)
        level, rate = creature.burnt_at + 1, sum(map(rate_of, own))
        if not rate:  # Its sources have since been removed, or made lethal.
            continue
        wait = ceil((level - dose_of(creature)) / rate)
        if not all(each.lasts and each.lasts - each.seconds < wait for each in own):
            what = gettext("Radiation: level %d") % level
            yield Due(wait, what, partial(_burn, creature), creature.name, grave=True)
    for exposure in running:
        if exposure.lasts is not None:
            wait, happen = exposure.lasts - exposure.seconds, partial(_end, exposure)
            yield Due(wait, gettext("End of an exposure"), happen, exposure.creature.name)


@time_passes.listen(90)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    for exposure in _running(moment):
        play.change(exposure, seconds=exposure.seconds + seconds)


def _burn(creature: Creature, passage: Passage) -> None:
    play, level = passage.play, creature.burnt_at + 1
    play.change(creature, burnt_at=level)
    [face] = play.dice.roll(1, 6, f"burn:{creature.pk}")
    cause = _cause(in_each_language(LEVEL, level=level), face)
    tell_symptom(play, creature, in_each_language(BURNT), cause, face, radiation.burn_at(level))
    passage.stop()


def _end(exposure: Exposure, passage: Passage) -> None:
    leave_source(passage.play, exposure)


@entry_kind("exposure_ended")
def exposure_ended(
    *,
    who: str,
    source: Text,
    tenths: int,
    kept: int,
    needed: int | None = None,
    **roll: Unpack[CountFacts],
) -> Card:
    words = {"who": bold(who), "source": bold(in_language(source))}
    result, working = "", [gettext("Dose: %s.") % dose_words(tenths)]
    if kept != tenths:
        working.append(gettext("Without the unfinished level: %s.") % dose_words(kept))
    if needed is not None:
        working += [*count_lines(roll), gettext("Successes needed: %d.") % needed]
        result = gettext("Nausea") if roll["successes"] < needed else gettext("No nausea")
    title = phrase(gettext("%(who)s is no longer exposed: %(source)s"), **words)
    return Card(title, roll.get("dice", ()), result, working=working, topics=["radiation"])


@entry_kind("dose_set")
def dose_set(*, who: str, tenths: int) -> Card:
    words = {"who": bold(who), "dose": bold(dose_words(tenths))}
    return Card(phrase(gettext("The dose of %(who)s is set to %(dose)s"), **words))


IRRADIATED = presents_sentence("irradiated", _("Radiation for %(who)s: %(source)s"), "radiation")
