"""All that the screen draws, besides the board's data. It follows no section but these."""

from collections.abc import Sequence

from campaign.creatures.sheets.panels import Summary
from campaign.table.actions import SCREEN
from campaign.table.events import event
from campaign.table.models import Facts
from campaign.table.panels import panel
from campaign.table.view import View, section

MOST_LISTED = 20
KEPT_BEFORE_THE_ACTIVE = 2


@event
def turn_order(view: View) -> tuple[Sequence[Summary], str] | None:
    """In a fight: those who are still in it, in order, and the id of the one who is playing."""
    raise NotImplementedError


@section("lineup", screen_only=True)
def lineup_section(view: View) -> Facts:
    """The turn order, or else the party. Of too long an order, the part around whoever plays."""
    fight = view["fight"]
    everyone = fight["order"] if fight["on"] else view["party"]
    present = [each for each in everyone if not (each["absent"] or each.get("gone"))]
    active = next((number for number, each in enumerate(present) if each.get("active")), 0)
    first = max(0, min(active - KEPT_BEFORE_THE_ACTIVE, len(present) - MOST_LISTED))
    listed = present[first : first + MOST_LISTED]
    return {"listed": listed, "more": len(present) - len(listed), "fighting": fight["on"]}


def _panel(name: str, slot: str, *needs: str) -> None:
    panel(
        f"screen-{name}",
        f"people/shared_screen/{name}.html",
        slot=slot,
        order=10,
        by=SCREEN,
        needs=needs,
    )


_panel("heading", "heading", "campaign", "clock", "fight")
_panel("map", "stage", "map")
_panel("spotlight", "stage", "spotlight", "camp")
_panel("journey", "journey", "journey")
_panel("lineup", "lineup", "lineup")
_panel("rolls", "rolls", "rolls")
_panel("paused", "banners", "paused")
