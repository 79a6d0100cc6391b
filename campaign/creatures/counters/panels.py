"""Counters on the sheet, on the phone's Play tab, and on the GM's cards."""

from collections.abc import Iterator

from campaign.creatures.counters.readings import counts_of
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import chip, chips_of, sheet_parts
from campaign.table.actions import PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import panel
from campaign.table.view import View
from campaign.table.wording import in_language


def _counters(view: View, creature: Creature) -> list[Facts]:
    return [
        {"key": each.key, "name": in_language(each.name), "value": value, "most": each.most}
        for each, value in counts_of(creature)
    ]


@chips_of.listen(50)
def _chips(view: View, creature: Creature) -> Iterator[Facts]:
    for each in _counters(view, creature) if view.seat.is_gm else ():
        most = "" if each["most"] is None else f"/{each['most']}"
        yield chip(f"{each['name']} {each['value']}{most}", "muted")


sheet_parts.listen(40)(lambda view, creature: {"counters": _counters(view, creature)})
panel(
    "my-counters",
    "creatures/counters/mine.html",
    slot="play",
    order=37,
    by=PLAYERS,
    needs=["playing:outline"],
)
