"""The one place where play looks up its options and its content."""

import json
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.utils.translation import gettext

from campaign.hazards.scene import scene_light
from campaign.library.models import OwnContent
from campaign.options.models import TableOptions
from campaign.table.cards import folded, in_language
from campaign.table.loading import Loader
from campaign.table.models import Seat
from campaign.table.refusals import stale
from rules.cores import Core, core_of
from rules.light import Light
from rules.options import Options
from rules.packs import (
    Beast,
    DamageType,
    Disease,
    NightEvent,
    RadiationSource,
    Status,
    Terrain,
    built_in_pack,
)


@dataclass(frozen=True)
class Rulebook:
    """A module that is off has no content, so nothing of it applies or shows."""

    campaign_id: UUID
    options: Options
    core: Core
    statuses: dict[str, Status]
    damage_types: dict[str, DamageType]
    terrains: dict[str, Terrain]
    diseases: dict[str, Disease]
    radiation_sources: dict[str, RadiationSource]
    beasts: dict[str, Beast]
    duel_status: str | None
    fall_status: str | None
    airless_status: str | None

    @property
    def status_choices(self) -> list[tuple[str, str]]:
        choices = [(key, in_language(status.name)) for key, status in self.statuses.items()]
        return sorted(choices, key=lambda choice: folded(choice[1]))

    @cached_property
    def light(self) -> Light:
        """Of the scene. It is here because every roll reads it."""
        return scene_light(self.campaign_id) if self.options.hazards else "bright"


def rulebook(seat: Seat) -> Rulebook:
    options, pack = TableOptions.of(seat.campaign_id).for_rules, built_in_pack()
    own = OwnContent.objects.filter(campaign_id=seat.campaign_id, kind="statuses", archived=False)
    statuses = [*pack.statuses, *(Status.model_validate_json(json.dumps(row.data)) for row in own)]
    return Rulebook(
        seat.campaign_id,
        options,
        core_of(options),
        {
            each.key: each
            for each in statuses
            if (options.hazards if each.key == pack.airless_status else options.statuses)
        },
        {each.key: each for each in pack.damage_types if options.damage_types},
        {each.key: each for each in pack.terrains},
        {each.key: each for each in pack.diseases if options.disease},
        {each.key: each for each in pack.radiation_sources if options.radiation},
        {each.key: each for each in pack.beasts},
        pack.duel_status,
        pack.fall_status,
        pack.airless_status,
    )


def require(loader: Loader, module: str) -> None:
    if not getattr(loader.load(rulebook).options, module):
        name = getattr(TableOptions._meta.get_field(module), "verbose_name", module)
        raise stale(gettext("This module is switched off at this table: %s.") % name)


def night_events() -> dict[str, NightEvent]:
    return {event.key: event for event in built_in_pack().night_events}
