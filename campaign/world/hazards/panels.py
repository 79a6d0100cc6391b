"""Light, torches, jumps and breath on a sheet, and the GM's tab of hazards."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.reach import shared_items
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.models import Creature, Item
from campaign.creatures.sheets.panels import chip, chips_of, controlled_creatures, sheet_parts
from campaign.creatures.statuses.conditions import in_force
from campaign.table.actions import GM, PLAYERS
from campaign.table.clock import LIGHTS
from campaign.table.models import Facts
from campaign.table.panels import gm_tab, panel
from campaign.table.time_words import duration_words, minutes_left
from campaign.table.view import View, section
from campaign.table.wording import distance_words
from campaign.world.hazards.jumps import jump_of
from campaign.world.hazards.lighting import seconds_left
from rules.air import held_breath_seconds
from rules.statuses import speed


def _movement(view: View, creature: Creature) -> Facts | None:
    book = rulebook()
    if not book.options.hazards:
        return None
    constitution = ability_part(book.core, creature, "con").value
    running, standing = (jump_of(book, creature, run_up=each) for each in (True, False))
    return {
        "long": [distance_words(each.long) for each in (running, standing)],
        "high": [distance_words(each.high) for each in (running, standing)],
        "crawl": distance_words(
            min(speed(in_force(book, creature), creature.speed), creature.speed / 2)
        ),
        "breath": duration_words(held_breath_seconds(constitution)),
    }


@chips_of.listen(20)
def _chips(view: View, creature: Creature) -> Iterator[Facts]:
    if creature.light and rulebook().options.hazards:
        yield chip(LIGHTS[creature.light], "cold", "light")


@section("torches")
def torches_section(view: View) -> list[Facts]:
    if not rulebook().options.hazards:
        return []
    carried = [(it, each.name) for each in controlled_creatures(view) for it in each.gear]
    return [
        {
            "id": str(item.pk),
            "name": item.name,
            "owner": owner,
            "pile": item.get_pile_display(),
            "quantity": item.quantity,
            "lit": item.lit,
            "left": minutes_left(seconds_left(item)),
        }
        for item, owner in (*carried, *((item, "") for item in shared_items()))
        if item.kind == Item.Kind.LIGHT and item.is_at_hand
    ]


sheet_parts.listen(20)(lambda view, creature: {"movement": _movement(view, creature)})
gm_tab("hazards", gettext_lazy("Hazards"), order=25, columns=("accidents", "ailments"))
panel(
    "light",
    "world/hazards/light.html",
    slot="accidents",
    order=10,
    by=GM,
    needs=["clock", "torches", "party:outline", "enemies:outline", "rules"],
)
panel(
    "accidents",
    "world/hazards/accidents.html",
    slot="accidents",
    order=20,
    by=GM,
    needs=["party:outline", "enemies:outline", "rules"],
)
panel(
    "my-light",
    "world/hazards/mine.html",
    slot="play",
    order=36,
    by=PLAYERS,
    needs=["torches", "clock", "light_here"],
)
