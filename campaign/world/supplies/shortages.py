"""The GM is warned before each stage of hunger or thirst, however the stock came to run short."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.dues import Due, Moment, falls_due
from campaign.creatures.timers.passage import Passage
from campaign.table.cards import Card, entry_kind
from campaign.table.clock import Clock
from campaign.table.play import GM_ALONE
from campaign.table.time_words import duration_words
from campaign.table.wording import bold, phrase
from campaign.world.supplies.privation import (
    NEED_LABELS,
    PRIVATION,
    STAGE_LABELS,
    days_without,
    stage_of,
    until_meal,
)
from campaign.world.supplies.stocks import left_out, needs_in_play
from rules.durations import DAY
from rules.privation import Need, Stage


def warn(passage: Passage, need: Need, creatures: list[Creature]) -> None:
    """At a mealtime, warn of those who will reach a worse stage by the next one."""
    at_risk = _at_risk(passage.moment, need)
    if _record_warning(passage, need, at_risk, [each for each in creatures if each in at_risk]):
        passage.stop()


def _at_risk(moment: Moment, need: Need) -> dict[Creature, Stage]:
    """Those whose next mealtime will bring a worse stage, and that stage."""
    party = moment.party
    # Where meals wait to be served, one can go without beside a full bag.
    by_hand, unfed = rulebook().options.meals != "automatic", left_out(need, party)
    return {
        each: stage
        for each in party
        if (each in unfed or (by_hand and days_without(each, need)))
        and (stage := stage_of(each, need, in_days=1)) != stage_of(each, need)
    }


def _unwarned(need: Need, at_risk: dict[Creature, Stage]) -> list[Creature]:
    warned = Clock.current().warned.get(need, {})
    return [each for each, stage in at_risk.items() if warned.get(str(each.pk)) != stage]


def _record_warning(
    passage: Passage, need: Need, at_risk: dict[Creature, Stage], creatures: list[Creature]
) -> bool:
    """Tell the GM of these creatures and note that it was told. False if there are none."""
    party, clock = passage.moment.party, Clock.current()
    # Those out of danger are forgotten, so that a later shortage is warned of again.
    safe = {str(each.pk) for each in party if each not in at_risk}
    own = {pk: stage for pk, stage in clock.warned.get(need, {}).items() if pk not in safe}
    own |= {str(each.pk): at_risk[each] for each in creatures}
    warned = {key: each for key, each in {**clock.warned, need: own}.items() if each}
    passage.play.change(clock, warned=warned)
    groups: dict[int, dict[Stage, list[str]]] = defaultdict(dict)
    for each in creatures:
        groups[until_meal(each, need)].setdefault(at_risk[each], []).append(each.name)
    for wait, stages in sorted(groups.items()):
        told = shortage(need=need, stages=stages, wait=wait, in_stock=not left_out(need, party))
        passage.play.tell(told, GM_ALONE)
    return bool(creatures)


@falls_due.listen(30)
def _upcoming(moment: Moment) -> Iterator[Due]:
    """A stock may also run short between two meals. That is told as soon as time passes."""
    for need in () if moment.fighters else needs_in_play():
        if _unwarned(need, _at_risk(moment, need)):
            yield Due(0, "", partial(_warn_between_meals, need), listed=False, last=True)


def _warn_between_meals(need: Need, passage: Passage) -> None:
    """It stops only a passage that is long enough to bring the stage about."""
    at_risk = _at_risk(passage.moment, need)
    creatures = _unwarned(need, at_risk)
    _record_warning(passage, need, at_risk, creatures)
    if any(passage.summed or until_meal(each, need) <= passage.left for each in creatures):
        passage.stop()


@entry_kind("shortage")
def shortage(
    *, need: Need, stages: Mapping[Stage, list[str]], in_stock: bool, wait: int = DAY
) -> Card:
    title = {
        "hunger": gettext("Warning: no food for tomorrow"),
        "thirst": gettext("Warning: no water for tomorrow"),
    }[need]
    if in_stock:
        title = gettext("Warning: a meal is waiting to be served (%s)") % NEED_LABELS[need]
    if wait == DAY:
        line = gettext("In a day, for %(who)s: %(stage)s")
    else:
        line = gettext("In %(wait)s, for %(who)s: %(stage)s")
    working = [
        phrase(line, wait=duration_words(wait), who=", ".join(who), stage=bold(STAGE_LABELS[stage]))
        for stage, who in stages.items()
    ]
    return Card(bold(title), working=working, topics=[PRIVATION])
