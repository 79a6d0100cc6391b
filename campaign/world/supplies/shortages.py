"""The GM is warned before each stage of hunger or thirst, however the stock came to run short."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext

from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.dues import Due, Moment, falls_due
from campaign.creatures.timers.passage import Passage
from campaign.table.cards import Card, presents
from campaign.table.clock import Clock
from campaign.table.models import Facts
from campaign.table.play import GM_ALONE
from campaign.table.time_words import duration_words
from campaign.table.wording import bold, phrase
from campaign.world.supplies.privation import (
    NEED_LABELS,
    PRIVATION,
    STAGE_LABELS,
    days_without,
    stage_of,
)
from campaign.world.supplies.stocks import Stock, needs_of
from rules.durations import DAY
from rules.privation import Need, Stage


def warn(passage: Passage, need: Need, creatures: list[Creature]) -> None:
    """At a mealtime, warn of those who will reach a worse stage by the next one."""
    at_risk = _at_risk(passage.moment, need)
    if _record_warning(passage, need, at_risk, [each for each in creatures if each in at_risk]):
        passage.stop()


def _at_risk(moment: Moment, need: Need) -> dict[Creature, Stage]:
    """Those whose next mealtime will bring a worse stage, and that stage."""
    # Where meals wait to be served, one can go without beside a full bag.
    by_hand = moment.book.options.meals != "automatic"
    unserved = [each for each in moment.party if by_hand and days_without(each, need)]
    wanting = {*Stock(need, moment).left_out(), *unserved}
    return {
        each: stage
        for each in moment.party
        if each in wanting
        and (stage := stage_of(moment.book, each, need, in_days=1))
        != stage_of(moment.book, each, need)
    }


def _until_meal(creature: Creature, need: Need) -> int:
    return int(DAY - getattr(creature, need) % DAY)


def _unwarned(moment: Moment, need: Need, at_risk: dict[Creature, Stage]) -> list[Creature]:
    warned = Clock.current().warned.get(need, {})
    return [each for each, stage in at_risk.items() if warned.get(str(each.pk)) != stage]


def _record_warning(
    passage: Passage, need: Need, at_risk: dict[Creature, Stage], creatures: list[Creature]
) -> bool:
    """Tell the GM of these creatures and note that it was told. False if there are none."""
    moment, clock = passage.moment, Clock.current()
    # Those out of danger are forgotten, so that a later shortage is warned of again.
    safe = {str(each.pk) for each in moment.party if each not in at_risk}
    own = {pk: stage for pk, stage in clock.warned.get(need, {}).items() if pk not in safe}
    own |= {str(each.pk): at_risk[each] for each in creatures}
    warned = {key: each for key, each in {**clock.warned, need: own}.items() if each}
    passage.play.change(clock, warned=warned)
    groups: dict[int, dict[Stage, list[str]]] = defaultdict(lambda: defaultdict(list))
    for each in creatures:
        groups[_until_meal(each, need)][at_risk[each]].append(each.name)
    for wait, stages in sorted(groups.items()):
        facts = {"need": need, "stages": dict(stages), "wait": wait}
        facts["in_stock"] = not Stock(need, moment).left_out()
        passage.play.tell("shortage", GM_ALONE, facts)
    return bool(creatures)


@falls_due.listen(30)
def _upcoming(moment: Moment) -> Iterator[Due]:
    """A stock may also run short between two meals. That is told as soon as time passes."""
    for need in () if moment.fighters else needs_of(moment.book):
        if _unwarned(moment, need, _at_risk(moment, need)):
            yield Due(0, "", partial(_warn_between_meals, need), listed=False, last=True)


def _warn_between_meals(need: Need, passage: Passage) -> None:
    """It stops only a passage that is long enough to bring the stage about."""
    at_risk = _at_risk(passage.moment, need)
    creatures = _unwarned(passage.moment, need, at_risk)
    _record_warning(passage, need, at_risk, creatures)
    if any(passage.summed or _until_meal(each, need) <= passage.left for each in creatures):
        passage.stop()


@presents("shortage")
def shortage_card(facts: Facts) -> Card:
    title = {
        "hunger": gettext("Warning: no food for tomorrow"),
        "thirst": gettext("Warning: no water for tomorrow"),
    }[facts["need"]]
    if facts["in_stock"]:
        title = gettext("Warning: a meal is waiting to be served (%s)") % NEED_LABELS[facts["need"]]
    wait = facts.get("wait", DAY)
    if wait == DAY:
        sentence = gettext("In a day, for %(who)s: %(stage)s")
    else:
        sentence = gettext("In %(wait)s, for %(who)s: %(stage)s")
    working = [
        phrase(
            sentence,
            wait=duration_words(wait),
            who=", ".join(names),
            stage=bold(STAGE_LABELS[stage]),
        )
        for stage, names in facts["stages"].items()
    ]
    return Card(bold(title), working=working, topics=[PRIVATION])
