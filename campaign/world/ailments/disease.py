"""A disease: contagion, incubation, symptoms, a test at each interval, and recovery.

Players read nothing of it but the symptoms of their own characters.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Unpack, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import MAX_HP, change_hp, why_not_healed
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.working import CountFacts, count_lines, demand_line, roll_resistance
from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due, time_passes
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import (
    ActionForm,
    DiceForm,
    EditForm,
    RowField,
    content_named,
    field_of,
    whole_number_field,
)
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.wording import bold, in_each_language, in_language, phrase
from campaign.world.ailments.models import CONTACT_LABELS, Infection, Risk
from campaign.world.ailments.symptoms import Cause, tell_symptom
from campaign.world.time.skipping import MAX_AMOUNT
from rules.disease import RECOVERY, Contact, Contagion, against_power, damage_left
from rules.durations import DAY, HOUR
from rules.packs import Disease, Text
from rules.successes import Demand, needed

Stage = Infection.Stage

EASING = _("The worst is over. In a day it will be only a memory.")
WELL = _("Every trace of it has gone. You are yourself again.")
RESISTED = _(
    "%(disease)s, Power %(power)s. Successes that count: %(counted)s. "
    "Damage: %(before)s → %(after)s."
)
HEALED = _("%(disease)s: full recovery. Hit points given back: %(healed)s.")
NEXT_STEPS: dict[str, object] = {
    Stage.INCUBATING: _("Symptoms: %s"),
    Stage.SICK: _("Resistance test: %s"),
    Stage.RECOVERING: _("Recovery: %s"),
}


class ContagionForm(DiceForm):
    creatures = access.who_field()
    disease = forms.CharField(label=_("Disease"), max_length=60)
    contact = field_of(Risk, "contact", initial="brief", required=False)
    filthy = field_of(Risk, "filthy")
    daily = forms.BooleanField(label=_("Again each day"), required=False)
    certain = forms.BooleanField(label=_("Infect with no test"), required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("disease", shown["ailments"]["diseases"])
        self.offer("contact", CONTACT_LABELS.items())


class RiskForm(ActionForm):
    risk = RowField(Risk.in_play, label=_("Contagion"))


class InfectionForm(ActionForm):
    infection = RowField(Infection.in_play, label=_("Disease"))


class HastenForm(InfectionForm, DiceForm):
    pass


class CourseForm(EditForm, InfectionForm):
    damage = whole_number_field(_("Damage"), 1, MAX_HP, required=True)
    hours = whole_number_field(_("Next step in (hours)"), 1, MAX_AMOUNT, required=True)


@action(ContagionForm, by=GM)
def risk_contagion(
    play: Play,
    *,
    creatures: Iterable[Creature],
    disease: str,
    contact: str,
    filthy: bool,
    daily: bool,
    certain: bool,
) -> None:
    require("disease")
    germ = content_named(rulebook().diseases, disease, "disease")
    for creature in creatures:
        if is_infected(creature, germ):
            play.tell(INFECTED_ALREADY(who=creature.name, disease=germ.name), GM_ALONE)
        elif certain:
            infect(play, creature, germ)
        else:
            _test_contagion(play, creature, germ, contact, filthy=filthy)
        if daily:
            for former in Risk.where(creature=creature, disease=disease):
                play.change(former, archived=True)
            terms = {"disease": disease, "contact": contact, "filthy": filthy}
            play.create(Risk, creature=creature, seconds=DAY, **terms)


@action(RiskForm, by=GM)
def end_risk(play: Play, *, risk: Risk) -> None:
    play.change(risk, archived=True)
    play.tell(RISK_ENDED(who=risk.creature.name), GM_ALONE)


def is_infected(creature: Creature, germ: Disease) -> bool:
    return bool(Infection.where(creature=creature, disease=germ.key))


def infect(play: Play, creature: Creature, germ: Disease) -> None:
    _incubate(play, creature, germ)
    play.tell(INFECTED(who=creature.name, disease=germ.name), GM_ALONE)


def _incubate(play: Play, creature: Creature, germ: Disease) -> None:
    wait = germ.incubation_hours * HOUR
    play.create(Infection, creature=creature, disease=germ.key, seconds=wait, damage=germ.damage)


def _test_contagion(
    play: Play, creature: Creature, germ: Disease, contact: str, *, filthy: bool
) -> None:
    demand = Contagion(cast(Contact, contact), filthy, germ.airborne, germ.virulence).demand
    roll = roll_resistance(play, creature, "contagion")
    caught = roll["successes"] < needed(demand)
    if caught:
        _incubate(play, creature, germ)
    told = partial(contagion_tested, who=creature.name, disease=germ.name, contact=contact)
    play.tell(told(caught=caught, demand=demand, **roll), GM_ALONE)


@action(CourseForm, by=GM)
def edit_infection(play: Play, *, infection: Infection, **values: int) -> None:
    require("disease")
    if "hours" in values:
        values["seconds"] = values.pop("hours") * HOUR
    if play.change(infection, **values):
        who, damage, hours = infection.creature.name, infection.damage, infection.hours_left
        play.tell(INFECTION_CHANGED(who=who, damage=damage, hours=hours), GM_ALONE, quiet=True)


@action(HastenForm, by=GM)
def hasten_disease(play: Play, *, infection: Infection) -> None:
    """Its next step comes now."""
    require("disease")
    _advance(play, infection)


@action(InfectionForm, by=GM)
def cure_disease(play: Play, *, infection: Infection) -> None:
    require("disease")
    if infection.stage == Stage.INCUBATING:
        play.change(infection, archived=True)
        play.tell(INFECTION_LIFTED(who=infection.creature.name), GM_ALONE)
    else:
        _recover(play, infection)


def _germ(infection: Infection) -> Disease:
    if germ := rulebook().diseases.get(infection.disease):
        return germ
    raise stale(gettext("This disease is not in the library any more."))


def _advance(play: Play, infection: Infection) -> None:
    (_recover if infection.stage == Stage.RECOVERING else _resist)(play, infection)


def _resist(play: Play, infection: Infection) -> None:
    creature, germ = infection.creature, _germ(infection)
    roll, before = roll_resistance(play, creature, "disease"), infection.damage
    after = damage_left(before, roll["successes"], germ.power)
    counted = against_power(roll["successes"], germ.power)
    figures = {"power": germ.power, "counted": counted, "before": before, "after": after}
    why = in_each_language(RESISTED, disease=germ.name, **figures)
    felt = germ.symptoms if after else in_each_language(EASING)
    if not after and infection.stage == Stage.INCUBATING:
        felt = in_each_language("%(first)s %(then)s", first=germ.symptoms, then=felt)
    hp, cause = creature.hp, Cause(**roll, why=why, topic="disease")
    tell_symptom(play, creature, felt, cause, after, germ.severity)
    play.change(
        infection,
        stage=Stage.SICK if after else Stage.RECOVERING,
        seconds=germ.interval_hours * HOUR if after else RECOVERY,
        damage=after,
        taken=infection.taken + hp - creature.hp,
    )


def _recover(play: Play, infection: Infection) -> None:
    creature, germ = infection.creature, _germ(infection)
    healed = 0 if why_not_healed(creature) else creature.wounds[germ.severity]
    healed = min(healed, infection.taken)
    change_hp(play, creature, healed, severity=germ.severity)
    play.change(infection, archived=True)
    why = in_each_language(HEALED, disease=germ.name, healed=healed)
    tell_symptom(play, creature, in_each_language(WELL), {"why": why, "topic": "disease"})


@falls_due.listen(80)
def _upcoming(moment: Moment) -> Iterator[Due]:
    for risk in Risk.running(moment):
        if germ := rulebook().diseases.get(risk.disease):
            what = gettext("Contagion: %s") % in_language(germ.name)
            yield Due(risk.seconds, what, partial(_test_again, risk, germ), risk.creature.name)
    for infection in Infection.running(moment):
        if germ := rulebook().diseases.get(infection.disease):
            what = str(NEXT_STEPS[infection.stage]) % in_language(germ.name)
            happen, grave = partial(_next_step, infection), bool(infection.damage)
            yield Due(infection.seconds, what, happen, infection.creature.name, grave)


@time_passes.listen(80)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    running: list[Risk | Infection] = [*Risk.running(moment), *Infection.running(moment)]
    for row in running:
        if row.disease in rulebook().diseases:
            play.change(row, seconds=row.seconds - seconds)


def _test_again(risk: Risk, germ: Disease, passage: Passage) -> None:
    play, creature = passage.play, risk.creature
    play.change(risk, seconds=DAY)
    if is_infected(creature, germ):
        # An entry either way, or the gaps between a player's entries would give it away.
        play.tell(INFECTED_ALREADY(who=creature.name, disease=germ.name), GM_ALONE, quiet=True)
    else:
        _test_contagion(play, creature, germ, risk.contact, filthy=risk.filthy)


def _next_step(infection: Infection, passage: Passage) -> None:
    if infection.stage == Stage.INCUBATING:
        passage.stop()
    _advance(passage.play, infection)


@entry_kind("contagion")
def contagion_tested(
    *,
    who: str,
    disease: Text,
    contact: str,
    caught: bool,
    demand: Demand,
    **roll: Unpack[CountFacts],
) -> Card:
    labels = {
        "base": gettext("base"),
        "contact": str(CONTACT_LABELS[contact]).lower(),
        "filthy": gettext("filth"),
        "airborne": gettext("airborne germ"),
        "virulence": gettext("virulence"),
    }
    words = {"who": bold(who), "disease": bold(in_language(disease))}
    title = phrase(gettext("Contagion for %(who)s: %(disease)s"), **words)
    result = gettext("Infection") if caught else gettext("No infection")
    working = [*count_lines(roll), demand_line((labels[row], change) for row, change in demand)]
    return Card(title, roll["dice"], result, working=working, topics=["disease"])


INFECTION_CHANGED = presents_sentence(
    "infection_changed", _("The disease of %(who)s: damage %(damage)s, next step in %(hours)s h")
)
INFECTION_LIFTED = presents_sentence(
    "infection_lifted", _("%(who)s is no longer incubating anything")
)
INFECTED = presents_sentence("infected", _("%(who)s catches a disease: %(disease)s"), "disease")
INFECTED_ALREADY = presents_sentence(
    "infected_already", _("%(who)s already has this disease: %(disease)s")
)
RISK_ENDED = presents_sentence("risk_ended", _("%(who)s no longer runs a daily risk of contagion"))
