"""Light, torches, jumps and breath on a sheet, and the GM's tab of hazards."""

from collections.abc import Iterator
from typing import TypedDict

from django.utils.translation import gettext_lazy

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Chip, Named, chip, chips_of, named, sheet_parts
from campaign.creatures.statuses.conditions import in_force
from campaign.table.actions import GM, PLAYERS
from campaign.table.clock import LIGHTS
from campaign.table.panels import gm_tab, panel
from campaign.table.time_words import duration_words, minutes_left
from campaign.table.view import View, section
from campaign.table.wording import distance_words
from campaign.world.hazards.accidents import jump_of
from campaign.world.hazards.lighting import seconds_left
from rules.air import held_breath_seconds
from rules.statuses import speed


class MovementView(TypedDict):
    long: list[str]  # With a run-up, then without.
    high: list[str]
    crawl: str
    breath: str


class TorchView(Named):
    owner: str
    pile: str
    quantity: int
    lit: bool
    left: str


def _movement(creature: Creature) -> MovementView | None:
    book = rulebook()
    if not book.options.hazards:
        return None
    jumps = [jump_of(creature, run_up=each) for each in (True, False)]
    crawl = min(speed(in_force(creature), creature.speed), creature.speed / 2)
    breath = held_breath_seconds(ability_part(book.core, creature, "con").value)
    return {
        "long": [distance_words(each.long) for each in jumps],
        "high": [distance_words(each.high) for each in jumps],
        "crawl": distance_words(crawl),
        "breath": duration_words(breath),
    }


@chips_of.listen(20)
def _chips(view: View, creature: Creature) -> Iterator[Chip]:
    if creature.light and rulebook().options.hazards:
        yield chip(LIGHTS[creature.light], "cold", "light")


@section("torches")
def torches_section(view: View) -> list[TorchView]:
    lights = Item.where(kind=Item.Kind.LIGHT) if rulebook().options.hazards else ()
    bearers = Creature.among(item.creature_id for item in lights if item.creature_id)
    carried = [it for who in bearers if access.controls(view.seat, who) for it in who.gear]
    return [
        {
            **named(item),
            "owner": item.creature.name if item.creature else "",
            "pile": item.get_pile_display(),
            "quantity": item.quantity,
            "lit": item.lit,
            "left": minutes_left(seconds_left(item)),
        }
        for item in (*carried, *(it for it in lights if it.pile in Item.SHARED_PILES))
        if item.kind == Item.Kind.LIGHT and item.is_at_hand
    ]


sheet_parts.listen(20)(lambda view, creature: {"movement": _movement(creature)})
gm_tab(
    "hazards",
    gettext_lazy("Hazards"),
    order=25,
    icon="triangle-alert",
    columns=("accidents", "ailments"),
)
panel("light", "world/hazards/light.html", slot="accidents", order=10, by=GM)
panel("accidents", "world/hazards/accidents.html", slot="accidents", order=20, by=GM)
panel("my-light", "world/hazards/mine.html", slot="kit", order=36, by=PLAYERS)
