"""The one place where play looks up its options and its content."""

from dataclasses import dataclass

from django.utils.translation import gettext, gettext_lazy

from campaign.content.options.models import TableOptions
from campaign.content.shelf import entries_of
from campaign.table.refusals import stale
from campaign.table.searching import folded
from campaign.table.state.remembering import remembered
from campaign.table.wording import in_each_language, in_language
from rules import packs
from rules.cores import Core, core_of
from rules.options import Options

MODULES = {"damage_types": "damage_types", "diseases": "disease", "radiation_sources": "radiation"}
READ = ("statuses", "terrains", "night_events", "counters", "abilities", "coins", *MODULES)
NO_TERRAIN = gettext_lazy("Unknown terrain")
GONE = gettext_lazy("Not in the library any more")


@dataclass(frozen=True)
class Rulebook:
    """A module that is off has no content, so nothing of it applies or shows."""

    options: Options
    core: Core
    statuses: dict[str, packs.Status]
    damage_types: dict[str, packs.DamageType]
    terrains: dict[str, packs.Terrain]
    diseases: dict[str, packs.Disease]
    radiation_sources: dict[str, packs.RadiationSource]
    night_events: dict[str, packs.NightEvent]
    counters: dict[str, packs.Counter]
    abilities: dict[str, packs.AbilityName]  # Those that the GM has renamed.
    coins: dict[str, packs.Coin]  # With none, the table has no money.
    levels: tuple[int, ...]  # The experience that level 2 needs, then level 3, and so on.

    @property
    def creatures(self) -> dict[str, packs.CreatureSpec]:
        return entries_of("creatures")

    @property
    def items(self) -> dict[str, packs.NamedItemSpec]:
        return entries_of("items")

    @property
    def heroes(self) -> dict[str, packs.HeroSpec]:
        return entries_of("heroes")

    @property
    def skills(self) -> dict[str, packs.NamedSkill]:
        return entries_of("skills")

    @property
    def rolls(self) -> dict[str, packs.RollSpec]:
        return entries_of("rolls")

    def terrain(self, key: str) -> packs.Terrain:
        """One that has left the library counts as ordinary ground."""
        return self.terrains.get(key) or packs.Terrain(key=key, name=in_each_language(NO_TERRAIN))

    def radiation_source(self, key: str) -> packs.RadiationSource:
        """One that has left the library gives no dose."""
        source = self.radiation_sources.get(key)
        return source or packs.RadiationSource(key=key, name=in_each_language(GONE))

    @property
    def duel_status(self) -> str | None:
        return self._status_for("duel")

    @property
    def fall_status(self) -> str | None:
        return self._status_for("fall")

    @property
    def airless_status(self) -> str | None:
        return self._status_for("airless")

    def _status_for(self, role: packs.Role) -> str | None:
        """The GM's own come last, and so take the role over."""
        return next((key for key, it in reversed(self.statuses.items()) if it.role == role), None)

    @property
    def status_choices(self) -> list[tuple[str, str]]:
        choices = [(key, in_language(status.name)) for key, status in self.statuses.items()]
        return sorted(choices, key=lambda choice: folded(choice[1]))


@remembered
def rulebook() -> Rulebook:
    stored = TableOptions.current()
    options, shelf = stored.for_rules, {kind: entries_of(kind) for kind in READ}
    if not options.damage_lines:
        shelf["damage_types"] = {
            key: packs.DamageType.model_construct(key=key, name=each.name)
            for key, each in shelf["damage_types"].items()
        }
    shelf["statuses"] = {
        key: each
        for key, each in shelf["statuses"].items()
        if (options.hazards if each.role == "airless" else options.statuses)
    }
    shelf |= {kind: {} for kind, module in MODULES.items() if not getattr(options, module)}
    return Rulebook(options, core_of(options), levels=tuple(stored.levels), **shelf)


def require(module: str) -> None:
    if not getattr(rulebook().options, module):
        name = getattr(TableOptions._meta.get_field(module), "verbose_name", module)
        raise stale(gettext("This module is switched off at this table: %s.") % name)
