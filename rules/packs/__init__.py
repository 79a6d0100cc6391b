"""Game content as data: stable keys, a text per language, a closed vocabulary of effects."""

import json
from functools import cache
from importlib.resources import files
from typing import Literal

from rules.packs.base import Content, Entry, Remark, Severity, Text
from rules.packs.items import ItemSpec, NamedItemSpec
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
    "Hunt",
    "IgnoreDefence",
    "Infect",
    "ItemSpec",
    "Kill",
    "LineEffect",
    "LineKey",
    "ModifyRolls",
    "NamedItemSpec",
    "NightEvent",
    "Outcome",
    "Pack",
    "Plain",
    "RadiationSource",
    "RandomTable",
    "Remember",
    "Role",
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
    "built_in_pack",
]

HEADER = {"format": "veillee-pack", "version": 1}


class Pack(Content):
    """Lists of entries, in one versioned file."""

    format: Literal["veillee-pack"]
    version: Literal[1]
    name: Remark = ""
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


# The name of each list, and what it holds.
KINDS: dict[str, type[Entry]] = {
    name: field.annotation.__args__[0]  # type: ignore[union-attr]
    for name, field in Pack.model_fields.items()
    if field.default == ()
}


@cache
def built_in_pack() -> Pack:
    """One pack, kept as a file per subject."""
    paths = sorted(files("rules").joinpath("data").iterdir(), key=lambda path: path.name)
    parts = [json.loads(path.read_bytes()) for path in paths if path.name.endswith(".json")]
    lists = {kind: [each for part in parts for each in part.get(kind, ())] for kind in KINDS}
    return Pack.model_validate_json(json.dumps(HEADER | lists))
