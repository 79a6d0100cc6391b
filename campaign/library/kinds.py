"""The library's shelves, as the GM knows them. Spells are items that have a shelf of their own."""

from dataclasses import dataclass, field

from django.utils.translation import gettext_lazy as _

from campaign.creatures.gear.models import Item
from campaign.table.models import Facts


@dataclass(frozen=True)
class Heading:
    kind: str
    many: object
    one: object
    blank: Facts = field(default_factory=dict)  # What a new one starts with.


HEADINGS = {
    "creatures": Heading("creatures", _("Creatures"), _("Creature")),
    "heroes": Heading("heroes", _("Starting characters"), _("Starting character")),
    "items": Heading("items", _("Items and weapons"), _("Item or weapon")),
    "spells": Heading("items", _("Spells"), _("Spell"), {"kind": "spell"}),
    "statuses": Heading("statuses", _("Statuses"), _("Status")),
    "damage_types": Heading("damage_types", _("Damage types"), _("Damage type")),
    "night_events": Heading("night_events", _("Night events"), _("Night event")),
    "tables": Heading("tables", _("Random tables"), _("Random table")),
    "terrains": Heading("terrains", _("Terrains"), _("Terrain")),
    "diseases": Heading("diseases", _("Diseases"), _("Disease")),
    "radiation_sources": Heading(
        "radiation_sources", _("Radiation sources"), _("Radiation source"), {"after": 1}
    ),
    "skills": Heading("skills", _("Skills"), _("Skill")),
    "rolls": Heading("rolls", _("Saved rolls"), _("Saved roll"), {"formula": "2d6"}),
    "coins": Heading("coins", _("Coins"), _("Coin")),
    "counters": Heading("counters", _("Counters"), _("Counter")),
    "abilities": Heading("abilities", _("Abilities’ names"), _("Ability’s name")),
}


def heading_of(kind: str, written: Facts) -> str:
    return "spells" if kind == "items" and written.get("kind") in Item.SPELLS else kind
