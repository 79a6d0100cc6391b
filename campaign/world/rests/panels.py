"""The GM's buttons for a rest, and the hit dice that wait for their players."""

from typing import TypedDict

from django.http import HttpRequest

from campaign.content.rulebook import rulebook
from campaign.creatures.resources.hit_dice import can_mend, hit_dice_left
from campaign.creatures.resources.models import Refill
from campaign.creatures.resources.panels import ResourceSummary, resource_summary
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.models import PARTY
from campaign.creatures.sheets.panels import Named, named
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.view import View, section


class Mending(Named):
    hp: int
    hp_max: int
    constitution: int
    hit_dice: list[ResourceSummary]


class Rests(TypedDict):
    asking: list[Named]  # For a short rest.
    mending: list[Mending]  # Those who may spend hit dice now.


@section("has_short_rests", page_only=True)
def has_short_rests_section(view: View) -> bool:
    """Whether one would do anyone any good."""
    resources = (it for each in access.on_sides(*PARTY) for it in each.resources)
    return any(each.die or each.refill == Refill.SHORT for each in resources)


@section("rests")
def rests_section(view: View) -> Rests:
    """Of the seat's own characters."""
    party = access.party(view.seat)
    concerned = [each for each in party if (each.wants_rest or each.rest_left) and not each.absent]
    own = [each for each in concerned if access.controls(view.seat, each)]
    return {
        "asking": [named(each) for each in own if each.wants_rest],
        "mending": [
            {
                **named(each),
                "hp": each.hp,
                "hp_max": each.hp_max,
                "constitution": ability_part(rulebook().core, each, "con").value,
                "hit_dice": [resource_summary(it) for it in hit_dice_left(each)],
            }
            for each in own
            if each.rest_left and can_mend(each)
        ],
    }


@fragment("rest", "world/rests/dialog.html", by=GM)
def rest_dialog(view: View, request: HttpRequest) -> Facts:
    return {}


panel("rests", "world/rests/gm.html", slot="alerts", order=27, by=GM)
panel("rest-buttons", "world/rests/buttons.html", slot="time", order=15, by=GM)
panel("rest-button", "world/rests/button.html", slot="foot", order=91, by=GM)
panel("my-rest", "world/rests/hit_dice.html", slot="dock", order=15, by=PLAYERS)
