"""Catching a disease. Nothing of it reaches a player."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Unpack, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.sheets.counting import CountFacts, count_lines, demand_line, roll_resistance
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import who_field
from campaign.creatures.timers.dues import Due, Moment, falls_due, time_passes
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.forms import ActionForm, DiceForm, RowField, content_named, field_of
from campaign.table.play import GM_ALONE, Play
from campaign.table.wording import bold, in_language, phrase
from campaign.world.ailments.models import CONTACT_LABELS, Infection, Risk
from rules.disease import Contact, Contagion
from rules.durations import DAY, HOUR
from rules.packs import Disease, Text
from rules.successes import Demand, needed


class ContagionForm(DiceForm):
    creatures = who_field()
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
            _test(play, creature, germ, contact, filthy=filthy)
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


def _test(play: Play, creature: Creature, germ: Disease, contact: str, *, filthy: bool) -> None:
    demand = Contagion(cast(Contact, contact), filthy, germ.airborne, germ.virulence).demand
    roll = roll_resistance(play, creature, "contagion")
    caught = roll["successes"] < needed(demand)
    if caught:
        _incubate(play, creature, germ)
    told = partial(contagion_tested, who=creature.name, disease=germ.name, contact=contact)
    play.tell(told(caught=caught, demand=demand, **roll), GM_ALONE)


@falls_due.listen(70)
def _upcoming(moment: Moment) -> Iterator[Due]:
    for risk in Risk.running(moment):
        if germ := rulebook().diseases.get(risk.disease):
            what = gettext("Contagion: %s") % in_language(germ.name)
            yield Due(risk.seconds, what, partial(_test_again, risk, germ), risk.creature.name)


@time_passes.listen(70)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    for risk in Risk.running(moment):
        if risk.disease in rulebook().diseases:
            play.change(risk, seconds=risk.seconds - seconds)


def _test_again(risk: Risk, germ: Disease, passage: Passage) -> None:
    play, creature = passage.play, risk.creature
    play.change(risk, seconds=DAY)
    if is_infected(creature, germ):
        # An entry either way, or the gaps between a player's entries would give it away.
        play.tell(INFECTED_ALREADY(who=creature.name, disease=germ.name), GM_ALONE, quiet=True)
    else:
        _test(play, creature, germ, risk.contact, filthy=risk.filthy)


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


INFECTED = presents_sentence("infected", _("%(who)s catches a disease: %(disease)s"), "disease")
INFECTED_ALREADY = presents_sentence(
    "infected_already", _("%(who)s already has this disease: %(disease)s")
)
RISK_ENDED = presents_sentence("risk_ended", _("%(who)s no longer runs a daily risk of contagion"))
