"""Which of the library's entries the sheets and the journey name."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.models import Affliction
from campaign.table.models import GameRow
from campaign.world.ailments.models import Exposure, Infection, Risk
from campaign.world.camp.models import Camp
from campaign.world.journey.models import Leg

MOST_NAMED = 8
# For each kind, the rows that name its entries, and in which fields.
HOLDERS: dict[str, dict[type[GameRow], tuple[str, ...]]] = {
    "statuses": {Affliction: ("status",), Item: ("status",), Creature: ("immunities",)},
    "damage_types": {
        Item: ("damage_types", "harm_type", "extra_type"),
        Creature: ("resistances", "vulnerabilities", "immunities"),
    },
    "terrains": {Leg: ("terrain",)},
    "diseases": {Infection: ("disease",), Risk: ("disease",)},
    "radiation_sources": {Exposure: ("source",)},
    "night_events": {Camp: ("event",)},
}
IMMUNITY_PREFIXES = {"statuses": "status-", "damage_types": "type-"}


def uses_of(kind: str) -> Iterator[tuple[str, GameRow]]:
    """Each key, with a row that names it."""
    for model, fields in HOLDERS.get(kind, {}).items():
        for row in model.where():
            if not ((bearer := getattr(row, "creature", None)) and bearer.archived):
                yield from ((key, row) for field in fields for key in _keys(kind, row, field))


def _keys(kind: str, row: GameRow, field: str) -> list[str]:
    value = getattr(row, field)
    if field == "immunities":
        prefix = IMMUNITY_PREFIXES[kind]
        return [each.removeprefix(prefix) for each in value if each.startswith(prefix)]
    return [value] if value and isinstance(value, str) else list(value)


def still_in_play(kind: str, key: str) -> str:
    """A warning that names the rows which use this entry, or nothing."""
    names = list(dict.fromkeys(str(row) for used, row in uses_of(kind) if used == key))
    warning = _("It was in play, and no longer has any effect there: %s.")
    return warning % ", ".join(names[:MOST_NAMED]) if names else ""
