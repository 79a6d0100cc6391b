"""The party's bag, an item's form, and what a character has to hand."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from campaign.creatures.gear import reach
from campaign.creatures.gear.editing import RANKS, ZERO_IF_EMPTY, ItemForm
from campaign.creatures.gear.kinds import GM_FIELDS, SAVE
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.summaries import ItemSummary, item_summary, total_to_hit
from campaign.creatures.money import coins
from campaign.creatures.resources.spending import resource_named
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.models import Facts
from campaign.table.panels import fragment, gm_tab, panel
from campaign.table.view import View, section
from campaign.table.wording import decimal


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
    ranks = RANKS if view["rules"]["damage_lines"] else {"0": gettext_lazy("yes")}
    shown = {key: str(rank) if str(rank) in ranks else "0" for key, rank in row["ranks"].items()}
    types = [
        {"key": key, "name": name, "rank": shown.get(key, "")}
        for key, name in view["rules"]["types"].items()
    ]
    return {"row": {**_form_values(view, item), **row}, "types": types, "ranks": ranks}


def _form_values(view: View, item: Item) -> Facts:
    """A secret is blank for a player. So is a figure that is not set."""
    values = {name: getattr(item, name) for name in ItemForm.base_fields if name != "item"}
    if not view.seat.is_gm:
        values |= dict.fromkeys((*GM_FIELDS, *(() if item.is_power else SAVE)), "")
    values |= {name: values[name] or None for name in ZERO_IF_EMPTY}
    metres = ("range", "long_range", "area_size")
    values |= {name: decimal(values[name], places=2) for name in metres if values[name]}
    resources = [each for each in item.creature.resources if not each.die] if item.creature else []
    own = resource_named(item.creature, item.cost) if item.creature and item.cost else None
    cost = own.name if own else item.cost
    return values | {
        "to_hit": total_to_hit(item),
        "cost": cost,
        "resources": [*filter(None, dict.fromkeys((*(each.name for each in resources), cost)))],
        "has_money": bool(coins.currency()),
        "price": coins.words(values["price"]) if values["price"] and coins.currency() else "",
    }


gm_tab("loot", gettext_lazy("Loot"), order=40, icon="gem", columns=("hoards", "stores"))
panel("bag", "creatures/gear/bag.html", slot="stores", order=10, by=GM)
panel("my-bag", "creatures/gear/bag.html", slot="bag", order=15, by=PLAYERS)
panel("my-usables", "creatures/gear/my_usables.html", slot="kit", order=37, by=PLAYERS)
