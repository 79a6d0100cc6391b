"""The one place where play looks up its options and its content."""

from dataclasses import dataclass

from django.utils.translation import gettext, gettext_lazy

from campaign.content.options.models import TableOptions
from campaign.content.shelf import Shelf, shelf_of
from campaign.table.columns import traced_property
from campaign.table.loading import Loader
from campaign.table.models import Campaign, Facts, Seat
from campaign.table.refusals import stale
from campaign.table.searching import folded
from campaign.table.sharing import shared
from campaign.table.wording import in_each_language, in_language
from campaign.world.hazards.scene import scene_light
from rules.cores import Core, core_of
from rules.light import Light
from rules.options import Options
from rules.packs import (
    AbilityName,
    Counter,
    CreatureSpec,
    DamageType,
    Disease,
    NamedItemSpec,
    NightEvent,
    RadiationSource,
    Role,
    Status,
    Terrain,
)

MODULES = {"damage_types": "damage_types", "diseases": "disease", "radiation_sources": "radiation"}
READ = ("statuses", "terrains", "night_events", "counters", "abilities", *MODULES)
NO_TERRAIN = gettext_lazy("Unknown terrain")
GONE = gettext_lazy("Not in the library any more")


@dataclass(frozen=True)
class Rulebook:
    """A module that is off has no content, so nothing of it applies or shows."""

    campaign: Campaign
    options: Options
    core: Core
    statuses: dict[str, Status]
    damage_types: dict[str, DamageType]
    terrains: dict[str, Terrain]
    diseases: dict[str, Disease]
    radiation_sources: dict[str, RadiationSource]
    night_events: dict[str, NightEvent]
    counters: dict[str, Counter]
    abilities: dict[str, AbilityName]  # Those that the GM has renamed.

    @traced_property
    def creatures(self) -> dict[str, CreatureSpec]:
        return shelf_of(self.campaign.pk, "creatures")["creatures"]

    @traced_property
    def items(self) -> dict[str, NamedItemSpec]:
        return shelf_of(self.campaign.pk, "items")["items"]

    @property
    def naming(self) -> Facts:
        """What the abilities' names depend on. An entry stores it, to keep the names it had."""
        renamed = {key: each.name for key, each in self.abilities.items()}
        return {"core": self.core.key} | ({"renamed": renamed} if renamed else {})

    def terrain(self, key: str) -> Terrain:
        """One that has left the library counts as ordinary ground."""
        return self.terrains.get(key) or Terrain(key=key, name=in_each_language(NO_TERRAIN))

    def radiation_source(self, key: str) -> RadiationSource:
        """One that has left the library gives no dose."""
        gone = key not in self.radiation_sources
        return (
            RadiationSource(key=key, name=in_each_language(GONE))
            if gone
            else self.radiation_sources[key]
        )

    @property
    def duel_status(self) -> str | None:
        return self._status_for("duel")

    @property
    def fall_status(self) -> str | None:
        return self._status_for("fall")

    @property
    def airless_status(self) -> str | None:
        return self._status_for("airless")

    def _status_for(self, role: Role) -> str | None:
        """The GM's own come last, and so take the role over."""
        return next((key for key, it in reversed(self.statuses.items()) if it.role == role), None)

    @property
    def status_choices(self) -> list[tuple[str, str]]:
        choices = [(key, in_language(status.name)) for key, status in self.statuses.items()]
        return sorted(choices, key=lambda choice: folded(choice[1]))

    @traced_property
    def light(self) -> Light:
        """Of the scene, for whoever has no token. It is here because every roll reads it."""
        return _scene_light(self.campaign) if self.options.hazards else "bright"


def rulebook(seat: Seat) -> Rulebook:
    return rulebook_of(seat.campaign)


def rulebook_of(campaign: Campaign) -> Rulebook:
    options, shelf = _in_force(campaign)
    return Rulebook(campaign, options, core_of(options), **shelf)


@shared()
def _scene_light(campaign: Campaign) -> Light:
    return scene_light(campaign.pk)


@shared()
def _in_force(campaign: Campaign) -> tuple[Options, Shelf]:
    options, shelf = TableOptions.of(campaign.pk).for_rules, shelf_of(campaign.pk, *READ)
    shelf["statuses"] = {
        key: each
        for key, each in shelf["statuses"].items()
        if (options.hazards if each.role == "airless" else options.statuses)
    }
    shelf |= {kind: {} for kind, module in MODULES.items() if not getattr(options, module)}
    return options, shelf


def require(loader: Loader, module: str) -> None:
    if not getattr(loader.load(rulebook).options, module):
        name = getattr(TableOptions._meta.get_field(module), "verbose_name", module)
        raise stale(gettext("This module is switched off at this table: %s.") % name)
