"""Eating and drinking, day after day on the clock, and what comes of going without."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts import deaths
from campaign.creatures.prompts.asking import propose
from campaign.creatures.prompts.models import Prompt
from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.dues import Due, Moment, falls_due, time_passes
from campaign.creatures.timers.passage import Passage
from campaign.table.cards import Card, presents
from campaign.table.models import Facts
from campaign.table.play import EVERYONE, Play
from campaign.table.wording import bold, phrase
from campaign.world.supplies.privation import (
    NEED_LABELS,
    PRIVATION,
    STAGE_LABELS,
    days_without,
    stage_of,
)
from campaign.world.supplies.shortages import warn
from campaign.world.supplies.stocks import STOCK_LABELS, Stock, needs_of
from rules.durations import DAY
from rules.privation import Need, Stage


def feed(play: Play, stock: Stock, creature: Creature) -> bool:
    if item := stock.next_for(creature):
        play.change(item, quantity=item.quantity - 1)
        play.change(creature, **{stock.need: 0})
    return item is not None


def serve(passage: Passage, need: Need, creatures: Iterable[Creature]) -> None:
    """A meal for those that the stock can feed."""
    stock = Stock(need, passage.moment)
    fed = [each for each in creatures if feed(passage.play, stock, each)]
    passage.tally("meals", need, len(fed))
    warn(passage, need, fed)


def reckon(play: Play, creature: Creature, need: Need) -> None:
    """Tell the stage that it has reached."""
    stage = stage_of(rulebook(), creature, need)
    facts = {"who": creature.name, "need": need, "days": days_without(creature, need)}
    play.tell("privation", EVERYONE, facts | {"stage": stage})
    if stage == "dead":
        propose(play, creature, {"effect": "dead", "while": [deaths.PRIVATION]})


@falls_due.listen(40)
def _upcoming(moment: Moment) -> Iterator[Due]:
    groups = {need: _by_next_mealtime(moment, need) for need in needs_of(moment.book)}
    for need, own in groups.items():
        # Meals come first, so that the warnings read the stock that they leave.
        for (wait, stage), creatures in sorted(own.items(), key=lambda group: bool(group[0][1])):
            who = _("Everyone") if 1 < len(creatures) == len(moment.party) else ""
            who = who or ", ".join(each.name for each in creatures)
            if stage is None:
                whole = all(each.get((wait, None)) == creatures for each in groups.values())
                what = _("Meal") + ("" if whole else f" ({STOCK_LABELS[need].lower()})")
                eat = partial(serve, need=need, creatures=creatures)
                # A test at the same instant must not find them a whole day without.
                yield Due(wait, what, eat, who, first=True)
            else:
                what = f"{NEED_LABELS[need]} ({STAGE_LABELS[stage]})"
                yield Due(wait, what, partial(_go_without, need, creatures), who, stage != "fine")


def _by_next_mealtime(moment: Moment, need: Need) -> dict[tuple[int, Stage | None], list[Creature]]:
    """The party, by the wait and by the stage that it then reaches: none for those who eat."""
    automatic = moment.book.options.meals == "automatic"
    left_out = Stock(need, moment).left_out() if automatic else moment.party
    groups = defaultdict(list)
    for creature in moment.party:
        eats = creature not in left_out
        # One who is already going without eats as soon as there is anything.
        wait = 0 if eats and days_without(creature, need) else DAY - getattr(creature, need) % DAY
        stage = None if eats else stage_of(moment.book, creature, need, in_days=1)
        groups[wait, stage].append(creature)
    return groups


@time_passes.listen(40)
def _elapse(play: Play, moment: Moment, seconds: int) -> None:
    for creature in moment.party:
        play.change(creature, **{n: getattr(creature, n) + seconds for n in needs_of(moment.book)})


def _is_proposed_dead(creature: Creature) -> bool:
    return any(each.step.get("effect") == "dead" for each in Prompt.where(creature=creature))


def _go_without(need: Need, creatures: list[Creature], passage: Passage) -> None:
    book = passage.moment.book
    for creature in creatures:
        stage = stage_of(book, creature, need)
        if stage != stage_of(book, creature, need, in_days=-1):
            reckon(passage.play, creature, need)
            passage.stop()
        elif stage == "dead" and not _is_proposed_dead(creature):
            reckon(passage.play, creature, need)  # The GM spared it yesterday.
    warn(passage, need, creatures)


def portions_words(need: str, count: int) -> str:
    if need == "hunger":
        return ngettext("%d ration of food", "%d rations of food", count) % count
    return ngettext("%d ration of water", "%d rations of water", count) % count


@presents("meals")
def meals_card(facts: Facts) -> Card:
    what = ", ".join(portions_words(*each) for each in facts["counts"].items())
    return Card(phrase(_("Meals: %(what)s"), what=bold(what)), topics=[PRIVATION])
