"""Stocks and days left, for everyone; hunger and thirst, on each sheet."""

from collections.abc import Iterator

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import chip, chips_of, sheet_parts
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import panel
from campaign.table.time_words import days_words
from campaign.table.view import View, section
from campaign.world.supplies.privation import (
    FELT_LABELS,
    NEED_LABELS,
    PRIVATION,
    days_without,
    stage_of,
)
from campaign.world.supplies.stocks import STOCK_LABELS, Stock, needs_of, portions
from campaign.world.time.panels import moment_of


@section("supplies")
def supplies_section(view: View) -> list[Facts]:
    moment = moment_of(view)
    return [
        {
            "need": stock.need,
            "name": str(STOCK_LABELS[stock.need]),
            "shared": portions(stock.shared),
            "total": stock.total,
            "days": stock.days,
            "days_words": days_words(stock.days),
        }
        for stock in (Stock(need, moment) for need in needs_of(moment.book))
    ]


def _needs(view: View, creature: Creature) -> list[Facts]:
    book = rulebook()
    return [
        {
            "need": need,
            "name": str(NEED_LABELS[need]),
            "days": days_without(creature, need),
            "days_words": days_words(days_without(creature, need)),
            "stage": stage_of(book, creature, need),
            "effect": str(FELT_LABELS[stage_of(book, creature, need)]),
            "own": portions(Stock(need, moment_of(view)).own(creature)),
        }
        for need in (() if creature.is_enemy else needs_of(book))
    ]


@chips_of.listen(10)
def _chips(view: View, creature: Creature) -> Iterator[Facts]:
    book = rulebook()
    for need in () if creature.dead else needs_of(book):
        if days := days_without(creature, need):
            tone = {"fine": "cold", "disadvantage": "ember"}.get(
                stage_of(book, creature, need), "bad"
            )
            yield chip(f"{NEED_LABELS[need]} · {days_words(days)}", tone, PRIVATION)


sheet_parts.listen(10)(lambda view, creature: {"needs": _needs(view, creature)})
STOCKS = ["supplies", "party:outline"]
panel("stocks", "world/supplies/chips.html", slot="party", order=30, by=GM, needs=STOCKS)
panel("supplies", "world/supplies/gm.html", slot="conditions", order=20, by=GM, needs=STOCKS)
panel("my-stocks", "world/supplies/chips.html", slot="party", order=8, by=PLAYERS, needs=STOCKS)
panel(
    "my-needs",
    "world/supplies/mine.html",
    slot="play",
    order=25,
    by=PLAYERS,
    needs=["playing:outline"],
)
