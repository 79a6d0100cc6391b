"""Meals on the clock, going without them, and the warning that the GM gets before each stage."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial

from django.utils.translation import gettext, ngettext

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.models import Prompt
from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.passage import Due, Moment, Passage, falls_due, time_passes
from campaign.table.cards import Card, entry_kind
from campaign.table.clock import Clock
from campaign.table.play import GM_ALONE, Play
from campaign.table.time_words import duration_words
from campaign.table.wording import bold, phrase
from campaign.world.supplies import privation, stocks
from campaign.world.supplies.privation import NEED_LABELS, PRIVATION, STAGE_LABELS, stage_of
from campaign.world.supplies.stocks import STOCK_LABELS, left_out, needs_in_play
from rules.durations import DAY, ROUND
from rules.privation import Need, Stage


def feed(play: Play, need: Need, creature: Creature, meals: int = 1, *, since: int = 0) -> int:
    """Returns how many of the meals the stock gave. The last one was `since` seconds ago."""
    eaten = 0
    for item in stocks.stacks_for(need, creature):
        if taken := min(item.quantity, meals - eaten):
            play.change(item, quantity=item.quantity - taken)
            eaten += taken
    if eaten:
        play.change(creature, **{need: since})
    return eaten


def serve(need: Need, creatures: Iterable[Creature], passage: Passage) -> None:
    """A meal for those that the stock can feed."""
    fed = [each for each in creatures if feed(passage.play, need, each)]
    passage.tally(meals_eaten, need, len(fed))
    warn(passage, need, fed)


def _serve_every_day(need: Need, creatures: list[Creature], passage: Passage) -> None:
    """At once, all the meals that fell due during a step of many days."""
    for creature in creatures:
        days, since = divmod(getattr(creature, need), DAY)
        passage.tally(meals_eaten, need, feed(passage.play, need, creature, days, since=since))
    warn(passage, need, creatures)


@falls_due.listen(40)
def _meals_due(moment: Moment) -> Iterator[Due]:
    party = moment.party
    if moment.fighters and all(_can_wait_a_round(each) for each in party):
        return
    groups = {need: _by_next_mealtime(need, party) for need in needs_in_play()}
    for need, own in groups.items():
        # Meals may wait to be counted while a day's stock would remain, so that no warning is late.
        spare_days = max(0, stocks.days_left(need, party) - 2)
        # Meals come first, so that the warnings read the stock that they leave.
        for (wait, stage), creatures in sorted(own.items(), key=lambda group: bool(group[0][1])):
            who = gettext("Everyone") if 1 < len(creatures) == len(party) else ""
            who = who or ", ".join(each.name for each in creatures)
            if stage is None:
                whole = all(each.get((wait, None)) == creatures for each in groups.values())
                what = gettext("Meal") + ("" if whole else f" ({STOCK_LABELS[need].lower()})")
                slack = spare_days * DAY if wait else 0
                eat = partial(_serve_every_day if slack else serve, need, creatures)
                # A test at the same instant must not find them a whole day without.
                yield Due(wait, what, eat, who, first=True, slack=slack)
            else:
                what = f"{NEED_LABELS[need]} ({STAGE_LABELS[stage]})"
                yield Due(wait, what, partial(_go_without, need, creatures), who, stage != "fine")


def _can_wait_a_round(creature: Creature) -> bool:
    return max(creature.hunger, creature.thirst) + ROUND < DAY


def _by_next_mealtime(
    need: Need, party: list[Creature]
) -> dict[tuple[int, Stage | None], list[Creature]]:
    """The party, by the wait and by the stage that it then reaches: none for those who eat."""
    unfed = left_out(need, party) if rulebook().options.meals == "automatic" else party
    groups = defaultdict(list)
    for creature in party:
        eats = creature not in unfed
        # One who is already going without eats as soon as there is anything.
        is_overdue = eats and privation.days_without(creature, need)
        wait = 0 if is_overdue else privation.until_meal(creature, need)
        groups[wait, None if eats else stage_of(creature, need, in_days=1)].append(creature)
    return groups


@time_passes.listen(40)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    needs = needs_in_play()
    for creature in moment.party if needs else ():
        play.change(creature, **{need: getattr(creature, need) + seconds for need in needs})


def _is_proposed_dead(creature: Creature) -> bool:
    return any(each.step.get("effect") == "dead" for each in Prompt.where(creature=creature))


def _go_without(need: Need, creatures: list[Creature], passage: Passage) -> None:
    for creature in creatures:
        stage = stage_of(creature, need)
        if stage != stage_of(creature, need, in_days=-1):
            privation.tell_stage(passage.play, creature, need)
            passage.stop()
        elif stage == "dead" and not _is_proposed_dead(creature):
            privation.tell_stage(passage.play, creature, need)  # The GM spared it yesterday.
    warn(passage, need, creatures)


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
        if (each in unfed or (by_hand and privation.days_without(each, need)))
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
        groups[privation.until_meal(each, need)].setdefault(at_risk[each], []).append(each.name)
    for wait, stages in sorted(groups.items()):
        told = shortage(need=need, stages=stages, wait=wait, in_stock=not left_out(need, party))
        passage.play.tell(told, GM_ALONE)
    return bool(creatures)


@falls_due.listen(30)
def _warnings_due(moment: Moment) -> Iterator[Due]:
    """A stock may also run short between two meals. That is told as soon as time passes."""
    for need in () if moment.fighters else needs_in_play():
        if _unwarned(need, _at_risk(moment, need)):
            yield Due(0, "", partial(_warn_between_meals, need), listed=False, last=True)


def _warn_between_meals(need: Need, passage: Passage) -> None:
    """It stops only a passage that is long enough to bring the stage about."""
    at_risk = _at_risk(passage.moment, need)
    creatures = _unwarned(need, at_risk)
    _record_warning(passage, need, at_risk, creatures)
    if any(passage.summed or privation.until_meal(it, need) <= passage.left for it in creatures):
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


def portions_words(counts: Mapping[str, int]) -> str:
    return ", ".join(
        ngettext("%d ration of food", "%d rations of food", count) % count
        if need == "hunger"
        else ngettext("%d ration of water", "%d rations of water", count) % count
        for need, count in counts.items()
    )


@entry_kind("meals")
def meals_eaten(*, counts: Mapping[str, int]) -> Card:
    title = phrase(gettext("Meals: %(what)s"), what=bold(portions_words(counts)))
    return Card(title, topics=[PRIVATION])
