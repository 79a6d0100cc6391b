"""The day's two tests. What they need depends on the true position, so only the GM reads it."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.prompts.asking import ROLL_KINDS, Question, RollKind, call_for
from campaign.creatures.prompts.causes import lasts_while
from campaign.creatures.prompts.models import Prompt
from campaign.creatures.sheets.counting import count_lines, demand_line, roll_count
from campaign.creatures.sheets.health import hp_line
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import Situation
from campaign.creatures.sheets.wounds import harm, harm_result, wounds_words
from campaign.creatures.timers.dues import Due, Moment, falls_due
from campaign.creatures.timers.passage import Passage
from campaign.table.cards import Card, presents
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, GM_ALONE, Play
from campaign.table.wording import bold, in_language, phrase
from campaign.world.journey.models import WEATHER_LABELS, Journey
from campaign.world.journey.trek import (
    ORIENTATION,
    SURVIVAL,
    Trek,
    orientation_modifiers,
    survival_modifiers,
)
from rules.durations import DAY, HOUR, day_of
from rules.successes import Demand, needed
from rules.survival import scratches

TESTED_BY = 18 * HOUR
STAKES = gettext_lazy("Each missing success costs a scratch, three at most.")


def demand_facts(trek: Trek, demand: Demand) -> Facts:
    return {"demand": list(demand), "terrain": trek.terrain.name, "weather": trek.journey.weather}


def demand_words(facts: Facts) -> str:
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
        roll = roll_count(play, orientation_modifiers(trek.moment.book, navigator), "orientation")
    found = bool(roll["successes"] >= needed(trek.bearings.demand))
    facts = roll | demand_facts(trek, trek.bearings.demand) | {"who": navigator.name}
    facts |= {"found": found, "marching": marching}
    play.tell("orientation", GM_ALONE, facts, quiet=passage.summed)
    return found


def endure(
    passage: Passage, trek: Trek, *, only: Collection[Creature] = (), ask: bool = False
) -> None:
    play = passage.play
    party = [each for each in trek.moment.party if each in (only or [each])]
    groups = [(trek.guide, party)] if trek.guide else [(each, [each]) for each in party]
    for creature, exposed in groups:
        step = demand_facts(trek, trek.hardship(creature).demand)
        step |= {
            "exposed": [str(each.pk) for each in exposed],
            "purpose": f"survival:{creature.pk}",
        }
        if ask:
            call_for(play, creature, "survival", step)
            continue
        with play.dice.thrown_for(f"{creature.name} · {SURVIVAL}"):
            lost = _survive(play, creature, step, Situation(), quiet=passage.summed)
        for each in exposed if passage.summed else ():
            passage.tally("hardships", each.name, lost)


def _survive(
    play: Play, creature: Creature, step: Facts, situation: Situation, *, quiet: bool = False
) -> int:
    modifiers = situation.applied_to(survival_modifiers(rulebook(), creature))
    roll = roll_count(play, modifiers, step["purpose"])
    amount = scratches(roll["successes"], needed(step["demand"]))
    exposed = Creature.among(step["exposed"]) if amount else ()
    hurt = [harm(play, each, amount, "scratch")[0]["hp"] for each in exposed]
    facts = roll | {"who": creature.name, "amount": amount, "severity": "scratch", "hurt": hurt}
    why = {name: step[name] for name in ("demand", "terrain", "weather")}
    play.tell("survival", EVERYONE, facts, gm_facts=why, quiet=quiet)
    return amount


def _question(book: Rulebook, creature: Creature, step: Facts) -> Question:
    return Question(_("Survival"), str(STAKES), survival_modifiers(book, creature))


def _answer(play: Play, creature: Creature, step: Facts, situation: Situation) -> None:
    _survive(play, creature, step, situation)


@lasts_while("survival")
def _is_still_tested(prompt: Prompt) -> bool:
    return rulebook().options.survival


@falls_due.listen(50)
def _upcoming(moment: Moment) -> Iterator[Due]:
    options = moment.book.options
    if options.survival and options.travel and moment.party:
        journey = Journey.current()
        if journey.outdoors and Trek(moment).legs:
            tomorrow = DAY * (journey.tested_on == day_of(moment.now))
            yield Due(TESTED_BY - moment.now % DAY + tomorrow, _("Survival test"), _fall_due)


def _fall_due(passage: Passage) -> None:
    trek = Trek(passage.moment)
    passage.play.change(trek.journey, tested_on=trek.today)
    endure(passage, trek)


ROLL_KINDS["survival"] = RollKind(_question, _answer)


@presents("orientation")
def orientation_card(facts: Facts) -> Card:
    if facts.get("marching", True):
        cost = _("Half the day’s distance is lost. The players are not told.")
    else:
        cost = _("By the rules, a day’s march would lose half its distance. Nobody was moved.")
    lost = [] if facts["found"] else [cost]
    return Card(
        phrase(_("%(who)s looks for the way"), who=bold(facts["who"])),
        dice=facts["dice"],
        result=_("On course") if facts["found"] else _("Astray"),
        working=[*count_lines(facts), demand_words(facts), *lost],
        topics=["survival"],
    )


@presents("survival")
def survival_card(facts: Facts) -> Card:
    why = [demand_words(facts)] if "demand" in facts else []
    missing = [str(STAKES)] if facts["amount"] and not why else []
    return Card(
        phrase(_("%(who)s tests %(what)s"), who=bold(facts["who"]), what=bold(_("Survival"))),
        dice=facts["dice"],
        result=harm_result(facts) or _("Unharmed"),
        tone="bad" if facts["amount"] else "good",
        working=[*count_lines(facts), *why, *missing, *map(hp_line, facts["hurt"])],
        topics=["survival"],
    )


@presents("hardships")
def hardships_card(facts: Facts) -> Card:
    working = [
        phrase(_("%(who)s: %(state)s"), who=name, state=bold(wounds_words("scratch", count)))
        for name, count in facts["counts"].items()
    ]
    return Card(_("The wild takes its toll"), working=working, topics=["survival"])
