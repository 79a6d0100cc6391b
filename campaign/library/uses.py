"""Where an entry is in play, which the GM hears of on removing it."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext

from campaign.creatures.sheets.models import Affliction, Item
from campaign.table.models import GameRow
from campaign.world.ailments.models import Exposure, Infection, Risk
from campaign.world.camp.models import Camp
from campaign.world.journey.models import Leg

MOST_NAMED = 8
# For each kind, the rows that name one of its entries, and by which lookup.
HOLDERS: dict[str, tuple[tuple[type[GameRow], str], ...]] = {
    "statuses": ((Affliction, "status"), (Item, "status")),
    "damage_types": ((Item, "damage_types__has_key"),),
    "terrains": ((Leg, "terrain"),),
    "diseases": ((Infection, "disease"), (Risk, "disease")),
    "radiation_sources": ((Exposure, "source"),),
    "night_events": ((Camp, "event"),),
}


def still_in_play(campaign_id: UUID, kind: str, key: str) -> str:
    """A warning, or nothing."""
    holders = (_rows(campaign_id, model, {lookup: key}) for model, lookup in HOLDERS.get(kind, ()))
    names = list(dict.fromkeys(str(row) for rows in holders for row in rows[:MOST_NAMED]))
    warning = gettext("It was in play, and no longer has any effect there: %s.")
    return warning % ", ".join(names) if names else ""


def _rows(campaign_id: UUID, model: type[GameRow], naming: dict[str, str]) -> QuerySet[Any]:
    rows: QuerySet[Any] = model._default_manager.filter(campaign_id=campaign_id, archived=False)
    rows = rows.filter(**naming)
    return rows.exclude(creature__archived=True) if hasattr(model, "creature") else rows
