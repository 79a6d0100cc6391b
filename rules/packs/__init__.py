"""Game content as data: stable keys, a text per language, a closed vocabulary of effects."""

from typing import Literal

from rules.packs.base import Content, Entry, Remark, Severity, Text
from rules.packs.coins import Coin
from rules.packs.items import ItemSpec, NamedItemSpec
from rules.packs.kits import HeroSpec, Kit, NamedSkill
from rules.packs.rolls import RollSpec
from rules.packs.sheets import AbilityName, Counter, CreatureSpec
from rules.packs.statuses import (
    Consequence,
    Control,
    Crawl,
    DamageType,
    Deed,
    DestroyGear,
    DoubleOnMetal,
    ExtraDamage,
    Forbid,
    GiveStatus,
    IgnoreDefence,
    Kill,
    LineEffect,
    LineKey,
    ModifyRolls,
    Role,
    Status,
    StatusEffect,
    Tag,
    Tick,
)
from rules.packs.tables import RandomTable, TableRow
from rules.packs.world import (
    Branch,
    Disease,
    EventEffect,
    GiveItem,
    Harm,
    Hunt,
    Infect,
    NightEvent,
    Outcome,
    Plain,
    RadiationSource,
    Remember,
    SetCamp,
    Terrain,
    TimedStatus,
    Way,
    Whisper,
)

__all__ = [
    "HEADER",
    "KINDS",
    "AbilityName",
    "Branch",
    "Coin",
    "Consequence",
    "Content",
    "Control",
    "Counter",
    "Crawl",
    "CreatureSpec",
    "DamageType",
    "Deed",
    "DestroyGear",
    "Disease",
    "DoubleOnMetal",
    "Entry",
    "EventEffect",
    "ExtraDamage",
    "Forbid",
    "GiveItem",
    "GiveStatus",
    "Harm",
    "HeroSpec",
    "Hunt",
    "IgnoreDefence",
    "Infect",
    "ItemSpec",
    "Kill",
    "Kit",
    "LineEffect",
    "LineKey",
    "ModifyRolls",
    "NamedItemSpec",
    "NamedSkill",
    "NightEvent",
    "Outcome",
    "Pack",
    "Plain",
    "RadiationSource",
    "RandomTable",
    "Remember",
    "Role",
    "RollSpec",
    "SetCamp",
    "Severity",
    "Status",
    "StatusEffect",
    "TableRow",
    "Tag",
    "Terrain",
    "Text",
    "Tick",
    "TimedStatus",
    "Way",
    "Whisper",
]

HEADER = {"format": "veillee-pack", "version": 2}


class Pack(Content):
    """Lists of entries, in one versioned file."""

    format: Literal["veillee-pack"]
    version: Literal[1, 2]
    name: Remark = ""
    kit: Kit | None = None
    creatures: tuple[CreatureSpec, ...] = ()
    items: tuple[NamedItemSpec, ...] = ()
    statuses: tuple[Status, ...] = ()
    damage_types: tuple[DamageType, ...] = ()
    terrains: tuple[Terrain, ...] = ()
    diseases: tuple[Disease, ...] = ()
    radiation_sources: tuple[RadiationSource, ...] = ()
    night_events: tuple[NightEvent, ...] = ()
    tables: tuple[RandomTable, ...] = ()
    counters: tuple[Counter, ...] = ()
    abilities: tuple[AbilityName, ...] = ()
    heroes: tuple[HeroSpec, ...] = ()
    skills: tuple[NamedSkill, ...] = ()
    coins: tuple[Coin, ...] = ()
    rolls: tuple[RollSpec, ...] = ()


# The name of each list, and what it holds.
KINDS: dict[str, type[Entry]] = {
    name: field.annotation.__args__[0]  # type: ignore[union-attr]
    for name, field in Pack.model_fields.items()
    if field.default == ()
}
