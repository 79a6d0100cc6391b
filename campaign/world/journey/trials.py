"""The day's two tests: on a march, on the clock, or on demand, which needs no route.

What they need depends on the true position, so only the GM reads it.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, TypedDict, Unpack

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import require, rulebook
from campaign.creatures.prompts.asking import ROLL_KINDS, Question, RollKind, call_for
from campaign.creatures.prompts.causes import lasts_while
from campaign.creatures.prompts.models import Step
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import Harm, HpFacts, harm, harm_result, hp_line, wounds_words
from campaign.creatures.sheets.models import Creature, fields_of
from campaign.creatures.sheets.situations import Situation
from campaign.creatures.sheets.working import CountFacts, count_lines, demand_line, roll_count
from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due
from campaign.table.actions import GM, action
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.clock import Clock
from campaign.table.forms import DiceForm, RowsField, content_named, field_of
from campaign.table.panels import panel
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.refusals import RefusalError
from campaign.table.view import View, section
from campaign.table.wording import bold, in_language, phrase
from campaign.world.journey.models import ORIENTATION, SURVIVAL, WEATHER_LABELS, Journey, Leg
from campaign.world.journey.routes import Conditions, harshness_field, terrain_choices
from campaign.world.journey.trek import Trek, orientation_modifiers, survival_modifiers
from rules.durations import DAY, HOUR, day_of
from rules.packs import Text
from rules.successes import Demand, needed
from rules.survival import scratches

TESTED_BY = 18 * HOUR
STAKES = _("Each missing success costs a scratch, three at most.")
HALF_LOST = _("Half the day’s distance is lost. The players are not told.")
WOULD_LOSE = _("By the rules, a day’s march would lose half its distance. Nobody was moved.")
DEMAND_LABELS: dict[str, object] = {
    "base": _("base"),
    "gear": _("gear"),
    "rations": _("rations"),
    "lacking": _("no water or food"),
    "clothes": _("clothes"),
    "long_journey": _("long journey"),
    "toxic": _("toxic terrain"),
    "bad_season": _("bad season"),
    "toughness": _("toughness"),
    "wounded": _("wounds"),
    "gps": _("GPS"),
    "compass": _("compass"),
    "map": _("map"),
    "familiar": _("familiar terrain"),
}


class Difficulty(TypedDict, total=False):
    """Why a test needs so many successes. Only the GM reads it."""

    demand: list[tuple[str, int]]
    terrain: Text
    weather: str


class SurvivalStep(Step, Difficulty):
    exposed: list[str]  # The ids of those whom a failure harms.


class OrientationTest(CountFacts, Difficulty):
    who: str
    found: bool


class SurvivalTest(CountFacts, Difficulty, Harm):
    hurt: list[HpFacts]


def difficulty_of(trek: Trek, demand: Demand) -> Difficulty:
    return {"demand": list(demand), "terrain": trek.terrain.name, "weather": trek.journey.weather}


def difficulty_words(facts: Difficulty) -> str:
    weather = str(WEATHER_LABELS[facts["weather"]])
    if facts["weather"] == "poor" and "base" in dict(facts["demand"]):
        weather = gettext("Bad weather")  # As orientation's own table calls it.
    labels = DEMAND_LABELS | {"terrain": in_language(facts["terrain"]), "weather": weather.lower()}
    return demand_line((str(labels[row]), change) for row, change in facts["demand"])


def find_the_way(passage: Passage, trek: Trek, *, marching: bool = True) -> bool:
    play, navigator = passage.play, trek.navigator
    if navigator is None:
        return True
    with play.dice.thrown_for(f"{navigator.name} · {ORIENTATION}"):
        roll = roll_count(play, orientation_modifiers(navigator), "orientation")
    why = difficulty_of(trek, trek.bearings.demand)
    found = roll["successes"] >= needed(why["demand"])
    told = orientation_tested(who=navigator.name, found=found, marching=marching, **roll, **why)
    play.tell(told, GM_ALONE, quiet=passage.summed)
    return found


def endure(
    passage: Passage, trek: Trek, *, only: Collection[Creature] = (), ask: bool = False
) -> None:
    play = passage.play
    party = [each for each in trek.moment.party if each in (only or [each])]
    groups = [(guide, party)] if (guide := trek.guide) else [(each, [each]) for each in party]
    for creature, exposed in groups:
        why, ids = difficulty_of(trek, trek.hardship(creature).demand), [str(c.pk) for c in exposed]
        step = SurvivalStep(**why, exposed=ids, purpose=f"survival:{creature.pk}")
        if ask:
            call_for(play, creature, "survival", step)
            continue
        with play.dice.thrown_for(f"{creature.name} · {SURVIVAL}"):
            lost = _survive(play, creature, step, Situation(), quiet=passage.summed)
        for each in exposed if passage.summed else ():
            passage.tally(hardships, each.name, lost)


def _survive(
    play: Play, creature: Creature, step: SurvivalStep, situation: Situation, *, quiet: bool = False
) -> int:
    modifiers = situation.applied_to(survival_modifiers(creature))
    roll = roll_count(play, modifiers, step["purpose"])
    amount = scratches(roll["successes"], needed(step["demand"]))
    exposed = Creature.among(step["exposed"]) if amount else ()
    hurt = [harm(play, each, amount, "scratch")[0]["hp"] for each in exposed]
    told = partial(survival_tested, who=creature.name, amount=amount, severity="scratch", hurt=hurt)
    whole = told(demand=step["demand"], terrain=step["terrain"], weather=step["weather"], **roll)
    play.tell(told(**roll), EVERYONE, for_gm=whole, quiet=quiet)
    return amount


def _question(creature: Creature, step: SurvivalStep) -> Question:
    return Question(gettext("Survival"), str(STAKES), survival_modifiers(creature))


@falls_due.listen(50)
def _upcoming(moment: Moment) -> Iterator[Due]:
    options, journey = rulebook().options, Journey.current()
    if options.survival and options.travel and journey.outdoors and moment.party and Leg.where():
        now = Clock.current().now
        tomorrow = DAY * (journey.tested_on == day_of(now))
        yield Due(TESTED_BY - now % DAY + tomorrow, gettext("Survival test"), _test_of_the_day)


def _test_of_the_day(passage: Passage) -> None:
    trek = Trek(passage.moment)
    passage.play.change(trek.journey, tested_on=trek.today)
    endure(passage, trek)


class SurvivalForm(DiceForm):
    # With none, everyone present.
    creatures = RowsField(access.party, label=_("Who"), required=False)
    terrain = forms.CharField(label=_("Terrain"), max_length=60)
    toxic = harshness_field(_("Toxic terrain"), 2, 3, 4)
    ask = forms.BooleanField(label=_("Players roll their own survival"), required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        if wilds := shown["wilds"]:
            self.offer("terrain", wilds["terrains"])


class OrientationForm(DiceForm):
    familiar = field_of(Leg, "familiar")


@action(SurvivalForm, by=GM)
def roll_survival(
    play: Play, *, creatures: Iterable[Creature], terrain: str, toxic: int, ask: bool
) -> None:
    """On ground that the GM names. It stands for the day's test, which a march then skips."""
    content_named(rulebook().terrains, terrain, "terrain")
    with Passage(play) as passage:
        trek = _trek_on(passage, Leg(terrain=terrain, toxic=toxic))
        if not play.change(trek.journey, tested_on=trek.today):
            play.refuse_or_warn(gettext("Survival has already been tested today."))
        play.tell(WILD_TESTS(), EVERYONE)
        endure(passage, trek, only=list(creatures), ask=ask)


@action(OrientationForm, by=GM)
def roll_orientation(play: Play, *, familiar: bool) -> None:
    with Passage(play) as passage:
        trek = _trek_on(passage, Leg(terrain="unknown", familiar=familiar))
        find_the_way(passage, trek, marching=False)


def _trek_on(passage: Passage, ground: Leg) -> Trek:
    require("survival")
    if not passage.moment.party:
        raise RefusalError(gettext("Choose a character first."))
    return Trek(passage.moment, ground)


class WildsView(Conditions):
    terrains: list[tuple[str, str]]


@section("wilds")
def wilds_section(view: View) -> WildsView | None:
    if not (view.seat.is_gm and rulebook().options.survival):
        return None
    return {**fields_of(Journey.current(), Conditions), "terrains": terrain_choices()}


@entry_kind("orientation")
def orientation_tested(*, marching: bool = True, **facts: Unpack[OrientationTest]) -> Card:
    lost = [] if facts["found"] else [str(HALF_LOST if marching else WOULD_LOSE)]
    return Card(
        phrase(gettext("%(who)s looks for the way"), who=bold(facts["who"])),
        dice=facts["dice"],
        result=gettext("On course") if facts["found"] else gettext("Astray"),
        working=[*count_lines(facts), difficulty_words(facts), *lost],
        topics=["survival"],
    )


@entry_kind("survival")
def survival_tested(**facts: Unpack[SurvivalTest]) -> Card:
    why = [difficulty_words(facts)] if "demand" in facts else []
    missing = [str(STAKES)] if facts["amount"] and not why else []
    return Card(
        phrase(gettext("%(who)s tests %(what)s"), who=bold(facts["who"]), what=bold(SURVIVAL)),
        dice=facts["dice"],
        result=harm_result(facts) or gettext("Unharmed"),
        tone="bad" if facts["amount"] else "good",
        working=[*count_lines(facts), *why, *missing, *map(hp_line, facts["hurt"])],
        topics=["survival"],
    )


def tally_lines(counts: Mapping[str, int], words: Callable[[int], str]) -> list[str]:
    line = gettext("%(who)s: %(state)s")
    return [phrase(line, who=name, state=bold(words(count))) for name, count in counts.items()]


@entry_kind("hardships")
def hardships(*, counts: Mapping[str, int]) -> Card:
    working = tally_lines(counts, partial(wounds_words, "scratch"))
    return Card(gettext("The wild takes its toll"), working=working, topics=["survival"])


ROLL_KINDS["survival"] = RollKind(_question, _survive)
lasts_while("survival")(lambda prompt: rulebook().options.survival)
WILD_TESTS = presents_sentence("wild_tests", _("The wild puts the party to the test"), "survival")
panel("off-route", "world/journey/off_route.html", slot="conditions", order=25, by=GM)
