"""From a pack's item to the values of a row, and back."""

from campaign.content.shelf import names_of
from campaign.creatures.gear.models import Item
from campaign.table.models import Facts
from campaign.table.wording import in_language
from rules.packs import ItemSpec


def spec_values(item: ItemSpec) -> Facts:
    texts = {"name": in_language(item.name), "text": in_language(item.text)}
    texts["cost"] = in_language(item.cost or "")
    return item.model_dump(exclude={"key"}, exclude_none=True) | texts


def written_item(item: Item) -> Facts:
    """Without the status or the damage types that the library no longer has."""
    known_types = names_of("damage_types")
    values = {name: getattr(item, name) for name in ItemSpec.model_fields} | {
        "quantity": item.quantity or 1,
        "status": item.status if item.status in names_of("statuses") else "",
        "damage_types": {k: v for k, v in item.damage_types.items() if k in known_types},
    }
    values |= {name: "" for name in ("harm_type", "extra_type") if values[name] not in known_types}
    return {name: value for name, value in values.items() if value not in ("", None)}
