"""Light, torches, jumps and breath on a sheet, and the GM's tab of hazards."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy

from campaign.board.stage import shown_stage
from campaign.content.options.reading import options_of
from campaign.content.rulebook import rulebook
from campaign.creatures.gear.reach import piled_items
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.models import LIGHTS, Creature, Item
from campaign.creatures.sheets.panels import CHIPS, SHEET_PARTS, chip, controlled_creatures
from campaign.creatures.statuses.conditions import in_force
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import gm_tab, panel
from campaign.table.time_words import duration_words, minutes_left
from campaign.table.view import View, section
from campaign.table.wording import distance_words
from campaign.world.hazards.jumps import jump_of
from campaign.world.hazards.light_penalties import own_light
from campaign.world.hazards.lighting import seconds_left
from rules.air import held_breath_seconds
from rules.statuses import speed


def _movement(view: View, creature: Creature) -> Facts | None:
    book = view.load(rulebook)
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


def _chips(view: View, creature: Creature) -> Iterator[Facts]:
    if creature.light and view.load(rulebook).options.hazards:
        yield chip(LIGHTS[creature.light], "cold", "light")


@section("torches")
def torches_section(view: View) -> list[Facts]:
    if not view.load(rulebook).options.hazards:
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
        for item, owner in (*carried, *((item, "") for item in view.load(piled_items)))
        if item.kind == Item.Kind.LIGHT and item.is_at_hand
    ]


@section("light_here", follows_moves=True)
def light_here_section(view: View) -> Facts | None:
    """Where the character on a phone stands. With no token, the clock's light is its own."""
    seat = view.seat
    stage = None if seat.is_gm else shown_stage(seat.campaign)
    if stage is None or not options_of(seat.campaign).hazards:
        return None
    held = [each for each in stage.scenery.cast.creatures.values() if each.holder_id == seat.pk]
    creature = access.on_screen(seat, held)
    token = stage.token_of(creature.pk) if creature and not creature.hidden else None
    if token is None:
        return None
    light = own_light(token.creature) or stage.light_at((token.x, token.y))
    return {"light": light, "light_name": str(LIGHTS[light])}


SHEET_PARTS["movement"] = _movement
CHIPS.append(_chips)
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
