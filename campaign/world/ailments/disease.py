"""The course of a disease: incubation, symptoms, a test at each interval, and recovery."""

from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.sheets.counting import roll_resistance
from campaign.creatures.sheets.health import MAX_HP, change_hp, why_not_healed
from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.dues import Due, Moment, falls_due, time_passes
from campaign.creatures.timers.passage import Passage
from campaign.table.actions import GM, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import ActionForm, DiceForm, EditForm, RowField, whole_number_field
from campaign.table.play import GM_ALONE, Play
from campaign.table.refusals import stale
from campaign.table.wording import in_each_language, in_language
from campaign.world.ailments.models import Infection
from campaign.world.ailments.rows import of_creatures, rows_of
from campaign.world.ailments.telling import tell_body
from campaign.world.time.skipping import MAX_AMOUNT
from rules.disease import RECOVERY, against_power, damage_left
from rules.durations import HOUR
from rules.packs import Disease

Stage = Infection.Stage
infections = rows_of(Infection)

EASING = _("The worst is over. In a day it will be only a memory.")
WELL = _("Every trace of it has gone. You are yourself again.")
RESISTED = _(
    "%(disease)s, Power %(power)s. Successes that count: %(counted)s. "
    "Damage: %(before)s → %(after)s."
)
HEALED = _("%(disease)s: full recovery. Hit points given back: %(healed)s.")


class InfectionForm(ActionForm):
    infection = RowField(infections, label=_("Disease"))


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
        facts = {"who": infection.creature.name, "damage": infection.damage}
        facts["hours"] = infection.hours_left
        play.tell("infection_changed", GM_ALONE, facts, quiet=True)


@action(HastenForm, by=GM)
def hasten_disease(play: Play, *, infection: Infection) -> None:
    """Its next step comes now."""
    require("disease")
    _advance(play, infection, infection.creature)


@action(InfectionForm, by=GM)
def cure_disease(play: Play, *, infection: Infection) -> None:
    require("disease")
    if infection.stage == Stage.INCUBATING:
        play.change(infection, archived=True)
        play.tell("infection_lifted", GM_ALONE, {"who": infection.creature.name})
    else:
        _recover(play, infection, infection.creature)


def _germ(play: Play, infection: Infection) -> Disease:
    if germ := rulebook().diseases.get(infection.disease):
        return germ
    raise stale(gettext("This disease is not in the library any more."))


def _advance(play: Play, infection: Infection, creature: Creature) -> None:
    if infection.stage == Stage.RECOVERING:
        _recover(play, infection, creature)
    else:
        _resist(play, infection, creature, _germ(play, infection))


def _resist(play: Play, infection: Infection, creature: Creature, germ: Disease) -> None:
    roll, before = roll_resistance(play, creature, "disease"), infection.damage
    after = damage_left(before, roll["successes"], germ.power)
    counted = against_power(roll["successes"], germ.power)
    figures = {"power": germ.power, "counted": counted, "before": before, "after": after}
    why = in_each_language(RESISTED, disease=germ.name, **figures)
    felt = germ.symptoms if after else in_each_language(EASING)
    if not after and infection.stage == Stage.INCUBATING:
        felt = in_each_language("%(first)s %(then)s", first=germ.symptoms, then=felt)
    hp = creature.hp
    tell_body(play, creature, felt, roll | {"why": why, "topic": "disease"}, after, germ.severity)
    play.change(
        infection,
        stage=Stage.SICK if after else Stage.RECOVERING,
        seconds=germ.interval_hours * HOUR if after else RECOVERY,
        damage=after,
        taken=infection.taken + hp - creature.hp,
    )


def _recover(play: Play, infection: Infection, creature: Creature) -> None:
    book = rulebook()
    germ = _germ(play, infection)
    healed = 0 if why_not_healed(book, creature) else creature.wounds[germ.severity]
    healed = min(healed, infection.taken)
    change_hp(play, creature, healed, severity=germ.severity)
    play.change(infection, archived=True)
    why = in_each_language(HEALED, disease=germ.name, healed=healed)
    tell_body(play, creature, in_each_language(WELL), {"why": why, "topic": "disease"})


@falls_due.listen(80)
def _upcoming(moment: Moment) -> Iterator[Due]:
    steps: dict[str, str] = {
        Stage.INCUBATING: gettext("Symptoms: %s"),
        Stage.SICK: gettext("Resistance test: %s"),
        Stage.RECOVERING: gettext("Recovery: %s"),
    }
    for infection, creature in of_creatures(moment, Infection):
        if germ := moment.book.diseases.get(infection.disease):
            what = steps[infection.stage] % in_language(germ.name)
            happen, grave = partial(_fall_due, infection, creature), bool(infection.damage)
            yield Due(infection.seconds, what, happen, creature.name, grave)


@time_passes.listen(80)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    for infection, _creature in of_creatures(moment, Infection):
        if infection.disease in moment.book.diseases:
            play.change(infection, seconds=infection.seconds - seconds)


def _fall_due(infection: Infection, creature: Creature, passage: Passage) -> None:
    if infection.stage == Stage.INCUBATING:
        passage.stop()
    _advance(passage.play, infection, creature)


presents_sentence(
    "infection_changed", _("The disease of %(who)s: damage %(damage)s, next step in %(hours)s h")
)
presents_sentence("infection_lifted", _("%(who)s is no longer incubating anything"))
