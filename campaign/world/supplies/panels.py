"""Stocks and days left, for everyone; hunger and thirst, on each sheet."""

from collections.abc import Iterator, Sequence
from typing import TypedDict

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Chip, chip, chips_of, sheet_parts
from campaign.table.actions import GM, PLAYERS
from campaign.table.panels import panel
from campaign.table.time_words import days_words
from campaign.table.view import View, section
from campaign.world.supplies import privation
from campaign.world.supplies.privation import NEED_LABELS, days_without, stage_of
from campaign.world.supplies.stocks import (
    KINDS,
    STOCK_LABELS,
    days_left,
    in_the_bag,
    needs_in_play,
    portions,
)
from rules.privation import Need, Stage


class StockView(TypedDict):
    need: Need
    name: str
    shared: int
    total: int
    days: int
    days_words: str
    is_counted: bool  # Not before the party has had any, or has gone without.


class NeedView(TypedDict):
    need: Need
    name: str
    days: int
    days_words: str
    stage: Stage
    effect: str
    own: int


@section("supplies")
def supplies_section(view: View) -> list[StockView]:
    party = access.present(view.seat)
    return [
        {
            "need": need,
            "name": str(STOCK_LABELS[need]),
            "shared": portions(need, None),
            "total": sum(portions(need, owner) for owner in (None, *party)),
            "days": (days := days_left(need, party)),
            "days_words": days_words(days),
            "is_counted": _is_counted(need, party),
        }
        for need in needs_in_play()
    ]


def _is_counted(need: Need, party: Sequence[Creature]) -> bool:
    items = (*in_the_bag(), *(item for each in party for item in each.gear))
    has_had_some = any(item.kind == KINDS[need] for item in items)
    return has_had_some or any(days_without(each, need) for each in party)


def _needs(creature: Creature) -> list[NeedView]:
    return [
        {
            "need": need,
            "name": str(NEED_LABELS[need]),
            "days": days_without(creature, need),
            "days_words": days_words(days_without(creature, need)),
            "stage": stage_of(creature, need),
            "effect": str(privation.FELT_LABELS[stage_of(creature, need)]),
            "own": portions(need, creature),
        }
        for need in (needs_in_play() if creature.in_party else ())
    ]


@chips_of.listen(10)
def _chips(view: View, creature: Creature) -> Iterator[Chip]:
    for need in needs_in_play() if creature.in_party and not creature.dead else ():
        if days := days_without(creature, need):
            tone = {"fine": "cold", "disadvantage": "ember"}.get(stage_of(creature, need), "bad")
            yield chip(f"{NEED_LABELS[need]} · {days_words(days)}", tone, privation.PRIVATION)


sheet_parts.listen(10)(lambda view, creature: {"needs": _needs(creature)})
panel("stocks", "world/supplies/chips.html", slot="party", order=30, by=GM)
panel("supplies", "world/supplies/gm.html", slot="conditions", order=20, by=GM)
panel("bag-supplies", "world/supplies/in_the_bag.html", slot="stores", order=20, by=GM)
panel("my-stocks", "world/supplies/chips.html", slot="party", order=8, by=PLAYERS)
panel("my-needs", "world/supplies/mine.html", slot="play", order=25, by=PLAYERS)
