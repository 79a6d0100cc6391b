"""The library's shelves, as the GM knows them. Spells are items that have a shelf of their own."""

from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _

from campaign.creatures.gear.models import Item
from campaign.table.models import Facts


@dataclass(frozen=True)
class Heading:
    kind: str
    icon: str
    many: object
    one: object
    blank: Facts = field(default_factory=dict)  # What a new one starts with.


HEADINGS = {
    "creatures": Heading("creatures", "skull", _("Creatures"), _("Creature")),
    "heroes": Heading("heroes", "user", _("Starting characters"), _("Starting character")),
    "items": Heading("items", "backpack", _("Items and weapons"), _("Item or weapon")),
    "spells": Heading("items", "wand-sparkles", _("Spells"), _("Spell"), {"kind": "spell"}),
    "statuses": Heading("statuses", "sparkles", _("Statuses"), _("Status")),
    "damage_types": Heading("damage_types", "zap", _("Damage types"), _("Damage type")),
    "night_events": Heading("night_events", "moon", _("Night events"), _("Night event")),
    "tables": Heading("tables", "table-2", _("Random tables"), _("Random table")),
    "terrains": Heading("terrains", "mountain", _("Terrains"), _("Terrain")),
    "diseases": Heading("diseases", "biohazard", _("Diseases"), _("Disease")),
    "radiation_sources": Heading(
        "radiation_sources",
        "radiation",
        _("Radiation sources"),
        _("Radiation source"),
        {"after": 1},
    ),
    "skills": Heading("skills", "brain", _("Skills"), _("Skill")),
    "rolls": Heading("rolls", "dices", _("Saved rolls"), _("Saved roll"), {"formula": "2d6"}),
    "coins": Heading("coins", "coins", _("Coins"), _("Coin")),
    "counters": Heading("counters", "gauge", _("Counters"), _("Counter")),
    "abilities": Heading("abilities", "id-card", _("Abilities’ names"), _("Ability’s name")),
}


def heading_of(kind: str, written: Facts) -> str:
    return "spells" if kind == "items" and written.get("kind") in Item.SPELLS else kind
