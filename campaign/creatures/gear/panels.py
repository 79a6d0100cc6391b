"""The party's bag, an item's form, and what a character has to hand."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from campaign.creatures.gear import reach
from campaign.creatures.gear.editing import RANKS
from campaign.creatures.gear.summaries import ItemSummary, item_summary
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.models import Facts
from campaign.table.panels import fragment, gm_tab, panel
from campaign.table.view import View, section


@section("bag")
def bag_section(view: View) -> list[ItemSummary]:
    """With what lies on the ground."""
    return [item_summary(view, item) for item in reach.shared_items()]


@fragment("item", "creatures/gear/item_form.html", by=SEATED)
def item_form(view: View, request: HttpRequest) -> Facts:
    """Fetched when its row is opened."""
    items = reach.editable_items(view.seat)
    item = next((each for each in items if str(each.pk) == request.GET.get("id")), None)
    if item is None:
        return {}
    row = item_summary(view, item)
    types = [
        {"key": key, "name": name, "rank": str(row["ranks"].get(key, ""))}
        for key, name in view["rules"]["types"].items()
    ]
    return {"row": row, "types": types, "ranks": RANKS}


gm_tab("loot", gettext_lazy("Loot"), order=40, icon="gem", columns=("hoards", "stores"))
panel("bag", "creatures/gear/bag.html", slot="stores", order=10, by=GM)
panel("my-bag", "creatures/gear/bag.html", slot="party", order=15, by=PLAYERS)
panel("my-usables", "creatures/gear/my_usables.html", slot="play", order=37, by=PLAYERS)
