"""The course of a disease: incubation, symptoms, a test at each interval, and recovery."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.sheets.counting import roll_resistance
from campaign.creatures.sheets.health import MAX_HP, change_hp, why_not_healed
from campaign.creatures.timers.dues import Due, Moment, falls_due, time_passes
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, DiceForm, EditForm, RowField, whole_number_field
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.wording import in_each_language, in_language
from campaign.world.ailments.models import Infection
from campaign.world.ailments.symptoms import Cause, tell_symptom
from campaign.world.time.skipping import MAX_AMOUNT
from rules.disease import RECOVERY, against_power, damage_left
from rules.durations import HOUR
from rules.packs import Disease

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


class InfectionForm(ActionForm):
    infection = RowField(Infection.in_play, label=_("Disease"))


class HastenForm(InfectionForm, DiceForm):
    pass


class CourseForm(EditForm, InfectionForm):
    damage = whole_number_field(_("Damage"), 1, MAX_HP, required=True)
    hours = whole_number_field(_("Next step in (hours)"), 1, MAX_AMOUNT, required=True)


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
    healed = 0 if why_not_healed(rulebook(), creature) else creature.wounds[germ.severity]
    healed = min(healed, infection.taken)
    change_hp(play, creature, healed, severity=germ.severity)
    play.change(infection, archived=True)
    why = in_each_language(HEALED, disease=germ.name, healed=healed)
    tell_symptom(play, creature, in_each_language(WELL), {"why": why, "topic": "disease"})


@falls_due.listen(80)
def _upcoming(moment: Moment) -> Iterator[Due]:
    for infection in Infection.running(moment):
        if germ := rulebook().diseases.get(infection.disease):
            what = str(NEXT_STEPS[infection.stage]) % in_language(germ.name)
            happen, grave = partial(_fall_due, infection), bool(infection.damage)
            yield Due(infection.seconds, what, happen, infection.creature.name, grave)


@time_passes.listen(80)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    for infection in Infection.running(moment):
        if infection.disease in rulebook().diseases:
            play.change(infection, seconds=infection.seconds - seconds)


def _fall_due(infection: Infection, passage: Passage) -> None:
    if infection.stage == Stage.INCUBATING:
        passage.stop()
    _advance(passage.play, infection)


INFECTION_CHANGED = presents_sentence(
    "infection_changed", _("The disease of %(who)s: damage %(damage)s, next step in %(hours)s h")
)
INFECTION_LIFTED = presents_sentence(
    "infection_lifted", _("%(who)s is no longer incubating anything")
)
