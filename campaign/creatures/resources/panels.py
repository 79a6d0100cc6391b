"""A creature's resources, as pips. Only the GM and whoever plays it see them."""

from django.http import HttpRequest

from campaign.creatures.resources.editing import NUMBERED
from campaign.creatures.resources.models import Refill, Resource
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Named, named, sheet_parts
from campaign.table.actions import PLAYERS, SEATED
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.view import View

MOST_PIPS = 9  # Past so many, it is a number.


class ResourceSummary(Named):
    left: int
    most: int
    spent: int
    refill: str
    refill_words: str
    die: int
    recharge: int
    has_pips: bool
    is_slot: bool  # "Level 1", "Level 2": those share a row.
    feature: str  # The id of the spell or feature of the same name, on whose row it goes.


def resource_summary(resource: Resource) -> ResourceSummary:
    has_pips = resource.most <= MOST_PIPS
    is_numbered = bool(NUMBERED.fullmatch(resource.name)) and not resource.die
    powers = (each for each in resource.creature.gear if each.is_power and each.quantity)
    feature = next((str(each.pk) for each in powers if each.name == resource.name), "")
    return {
        **named(resource),
        "left": resource.left,
        "most": resource.most,
        "spent": resource.most - resource.left,
        "refill": resource.refill,
        "refill_words": str(Refill(resource.refill).label),
        "die": resource.die,
        "recharge": resource.recharge,
        "has_pips": has_pips,
        "is_slot": has_pips and is_numbered and not feature,
        "feature": feature,
    }


@sheet_parts.listen(32)
def _resources(view: View, creature: Creature) -> dict[str, list[ResourceSummary]]:
    return {"resources": [resource_summary(each) for each in creature.resources]}


@fragment("resource", "creatures/resources/dialog.html", by=SEATED)
def resource_dialog(view: View, request: HttpRequest) -> Facts:
    """With `inner`, only the part of the dialog that follows the server."""
    resource = access.owned_row(Resource, view.seat, request.GET.get("id"))
    return {"row": resource and resource_summary(resource), "inner": "inner" in request.GET}


panel("my-resources", "creatures/resources/mine.html", slot="kit", order=36, by=PLAYERS)
