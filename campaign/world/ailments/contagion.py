"""Catching a disease. Nothing of it reaches a player."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.sheets.counting import count_lines, demand_line, roll_resistance
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import who_field
from campaign.creatures.timers.dues import Due, Moment, falls_due, time_passes
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, action
from campaign.table.cards import Card, presents, presents_sentence
from campaign.table.forms import ActionForm, DiceForm, RowField, content_named, field_of
from campaign.table.models import Facts
from campaign.table.play import GM_ALONE, Play
from campaign.table.wording import bold, in_language, phrase
from campaign.world.ailments.models import CONTACT_LABELS, Infection, Risk
from campaign.world.ailments.rows import of_creatures, rows_of
from rules.disease import Contact, Contagion
from rules.durations import DAY, HOUR
from rules.packs import Disease
from rules.successes import needed

risks = rows_of(Risk)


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
    risk = RowField(risks, label=_("Contagion"))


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
            play.tell("infected_already", GM_ALONE, {"who": creature.name, "disease": germ.name})
        elif certain:
            infect(play, creature, germ)
        else:
            _test(play, creature, germ, contact, filthy=filthy)
        if daily:
            for former in risks(play.seat).where(creature=creature, disease=disease):
                play.change(former, archived=True)
            terms = {"disease": disease, "contact": contact, "filthy": filthy}
            play.create(Risk, creature=creature, seconds=DAY, **terms)


@action(RiskForm, by=GM)
def end_risk(play: Play, *, risk: Risk) -> None:
    play.change(risk, archived=True)
    play.tell("risk_ended", GM_ALONE, {"who": risk.creature.name})


def is_infected(creature: Creature, germ: Disease) -> bool:
    return bool(Infection.where(creature=creature, disease=germ.key))


def infect(play: Play, creature: Creature, germ: Disease) -> None:
    _incubate(play, creature, germ)
    play.tell("infected", GM_ALONE, {"who": creature.name, "disease": germ.name})


def _incubate(play: Play, creature: Creature, germ: Disease) -> None:
    wait = germ.incubation_hours * HOUR
    play.create(Infection, creature=creature, disease=germ.key, seconds=wait, damage=germ.damage)


def _test(play: Play, creature: Creature, germ: Disease, contact: str, *, filthy: bool) -> None:
    demand = Contagion(cast(Contact, contact), filthy, germ.airborne, germ.virulence).demand
    roll = roll_resistance(play, creature, "contagion")
    caught = roll["successes"] < needed(demand)
    if caught:
        _incubate(play, creature, germ)
    facts = {"who": creature.name, "disease": germ.name, "contact": contact, "caught": caught}
    play.tell("contagion", GM_ALONE, roll | facts | {"demand": demand})


@falls_due.listen(70)
def _upcoming(moment: Moment) -> Iterator[Due]:
    for risk, creature in of_creatures(moment, Risk):
        if germ := moment.book.diseases.get(risk.disease):
            what = gettext("Contagion: %s") % in_language(germ.name)
            yield Due(risk.seconds, what, partial(_again, risk, creature, germ), creature.name)


@time_passes.listen(70)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    for risk, _creature in of_creatures(moment, Risk):
        if risk.disease in moment.book.diseases:
            play.change(risk, seconds=risk.seconds - seconds)


def _again(risk: Risk, creature: Creature, germ: Disease, passage: Passage) -> None:
    passage.play.change(risk, seconds=DAY)
    if is_infected(creature, germ):
        # An entry either way, or the gaps between a player's entries would give it away.
        facts = {"who": creature.name, "disease": germ.name}
        passage.play.tell("infected_already", GM_ALONE, facts, quiet=True)
    else:
        _test(passage.play, creature, germ, risk.contact, filthy=risk.filthy)


@presents("contagion")
def contagion_card(facts: Facts) -> Card:
    labels = {
        "base": gettext("base"),
        "contact": str(CONTACT_LABELS[facts["contact"]]).lower(),
        "filthy": gettext("filth"),
        "airborne": gettext("airborne germ"),
        "virulence": gettext("virulence"),
    }
    words = {"who": bold(facts["who"]), "disease": bold(in_language(facts["disease"]))}
    return Card(
        phrase(gettext("Contagion for %(who)s: %(disease)s"), **words),
        dice=facts["dice"],
        result=gettext("Infection") if facts["caught"] else gettext("No infection"),
        working=[*count_lines(facts), demand_line((labels[k], v) for k, v in facts["demand"])],
        topics=["disease"],
    )


presents_sentence("infected", _("%(who)s catches a disease: %(disease)s"), "disease")
presents_sentence("infected_already", _("%(who)s already has this disease: %(disease)s"))
presents_sentence("risk_ended", _("%(who)s no longer runs a daily risk of contagion"))
