"""Counters on the sheet, on the phone's Play tab, and on the GM's cards."""

from collections.abc import Iterator
from typing import TypedDict

from campaign.creatures.counters.readings import counts_of
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Chip, chip, chips_of, sheet_parts
from campaign.table.actions import PLAYERS
from campaign.table.panels import panel
from campaign.table.view import View
from campaign.table.wording import in_language


class CounterSummary(TypedDict):
    key: str
    name: str
    value: int
    most: int | None


def _counters(creature: Creature) -> list[CounterSummary]:
    return [
        {"key": each.key, "name": in_language(each.name), "value": value, "most": each.most}
        for each, value in counts_of(creature)
    ]


@chips_of.listen(50)
def _chips(view: View, creature: Creature) -> Iterator[Chip]:
    for each in _counters(creature) if view.seat.is_gm else ():
        most = "" if each["most"] is None else f"/{each['most']}"
        yield chip(f"{each['name']} {each['value']}{most}", "muted")


sheet_parts.listen(40)(lambda view, creature: {"counters": _counters(creature)})
panel(
    "my-counters",
    "creatures/counters/mine.html",
    slot="play",
    order=37,
    by=PLAYERS,
    needs=["playing:outline"],
)
