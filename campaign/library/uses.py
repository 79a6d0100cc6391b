"""Where an entry is in play, which the GM hears of on removing it."""

from django.utils.translation import gettext

from campaign.creatures.sheets.models import Affliction, Item
from campaign.table.models import GameRow
from campaign.world.ailments.models import Exposure, Infection, Risk
from campaign.world.camp.models import Camp
from campaign.world.journey.models import Leg

MOST_NAMED = 8
# For each kind, the rows that name one of its entries, and in which field.
HOLDERS: dict[str, tuple[tuple[type[GameRow], str], ...]] = {
    "statuses": ((Affliction, "status"), (Item, "status")),
    "damage_types": ((Item, "damage_types"),),
    "terrains": ((Leg, "terrain"),),
    "diseases": ((Infection, "disease"), (Risk, "disease")),
    "radiation_sources": ((Exposure, "source"),),
    "night_events": ((Camp, "event"),),
}


def still_in_play(kind: str, key: str) -> str:
    """A warning, or nothing."""
    holders = (_naming(key, model, field) for model, field in HOLDERS.get(kind, ()))
    names = list(dict.fromkeys(str(row) for rows in holders for row in rows[:MOST_NAMED]))
    warning = gettext("It was in play, and no longer has any effect there: %s.")
    return warning % ", ".join(names) if names else ""


def _naming(key: str, model: type[GameRow], field: str) -> list[GameRow]:
    def names_it(row: GameRow) -> bool:
        value, bearer = getattr(row, field), getattr(row, "creature", None)
        is_named = key in value if isinstance(value, dict) else key == value
        return is_named and not (bearer and bearer.archived)

    return list(filter(names_it, model.where()))
