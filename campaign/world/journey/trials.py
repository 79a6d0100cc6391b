"""The day's two tests. What they need depends on the true position, so only the GM reads it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import TypedDict, Unpack

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.asking import ROLL_KINDS, Question, RollKind, call_for
from campaign.creatures.prompts.causes import lasts_while
from campaign.creatures.prompts.models import Prompt, Step
from campaign.creatures.sheets.health import Harm, HpFacts, harm, harm_result, hp_line, wounds_words
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import Situation
from campaign.creatures.sheets.working import CountFacts, count_lines, demand_line, roll_count
from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due
from campaign.table.cards import Card, entry_kind
from campaign.table.clock import Clock
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.wording import bold, in_language, phrase
from campaign.world.journey.models import WEATHER_LABELS, Journey, Leg
from campaign.world.journey.trek import (
    ORIENTATION,
    SURVIVAL,
    Trek,
    orientation_modifiers,
    survival_modifiers,
)
from rules.durations import DAY, HOUR, day_of
from rules.packs import Text
from rules.successes import Demand, needed
from rules.survival import scratches

TESTED_BY = 18 * HOUR
STAKES = gettext_lazy("Each missing success costs a scratch, three at most.")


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
        weather = _("Bad weather")  # As orientation's own table calls it.
    labels = {
        "base": _("base"),
        "terrain": in_language(facts["terrain"]),
        "weather": weather.lower(),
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
    return demand_line((labels[row], change) for row, change in facts["demand"])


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
    return Question(_("Survival"), str(STAKES), survival_modifiers(creature))


def _answer(play: Play, creature: Creature, step: SurvivalStep, situation: Situation) -> None:
    _survive(play, creature, step, situation)


@lasts_while("survival")
def _is_still_tested(prompt: Prompt) -> bool:
    return rulebook().options.survival


@falls_due.listen(50)
def _upcoming(moment: Moment) -> Iterator[Due]:
    options, journey = rulebook().options, Journey.current()
    if options.survival and options.travel and journey.outdoors and moment.party and Leg.where():
        now = Clock.current().now
        tomorrow = DAY * (journey.tested_on == day_of(now))
        yield Due(TESTED_BY - now % DAY + tomorrow, _("Survival test"), _test_of_the_day)


def _test_of_the_day(passage: Passage) -> None:
    trek = Trek(passage.moment)
    passage.play.change(trek.journey, tested_on=trek.today)
    endure(passage, trek)


ROLL_KINDS["survival"] = RollKind(_question, _answer)


@entry_kind("orientation")
def orientation_tested(*, marching: bool = True, **facts: Unpack[OrientationTest]) -> Card:
    if marching:
        cost = _("Half the day’s distance is lost. The players are not told.")
    else:
        cost = _("By the rules, a day’s march would lose half its distance. Nobody was moved.")
    lost = [] if facts["found"] else [cost]
    return Card(
        phrase(_("%(who)s looks for the way"), who=bold(facts["who"])),
        dice=facts["dice"],
        result=_("On course") if facts["found"] else _("Astray"),
        working=[*count_lines(facts), difficulty_words(facts), *lost],
        topics=["survival"],
    )


@entry_kind("survival")
def survival_tested(**facts: Unpack[SurvivalTest]) -> Card:
    why = [difficulty_words(facts)] if "demand" in facts else []
    missing = [str(STAKES)] if facts["amount"] and not why else []
    return Card(
        phrase(_("%(who)s tests %(what)s"), who=bold(facts["who"]), what=bold(_("Survival"))),
        dice=facts["dice"],
        result=harm_result(facts) or _("Unharmed"),
        tone="bad" if facts["amount"] else "good",
        working=[*count_lines(facts), *why, *missing, *map(hp_line, facts["hurt"])],
        topics=["survival"],
    )


def tally_lines(counts: Mapping[str, int], words: Callable[[int], str]) -> list[str]:
    line = _("%(who)s: %(state)s")
    return [phrase(line, who=name, state=bold(words(count))) for name, count in counts.items()]


@entry_kind("hardships")
def hardships(*, counts: Mapping[str, int]) -> Card:
    working = tally_lines(counts, partial(wounds_words, "scratch"))
    return Card(_("The wild takes its toll"), working=working, topics=["survival"])
