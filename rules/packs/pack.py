"""A pack: lists of entries, in one versioned file."""

import json
from functools import cache
from importlib.resources import files
from typing import Literal

from rules.packs.base import Content, Entry, Remark
from rules.packs.events import NightEvent
from rules.packs.sheets import AbilityName, Counter, CreatureSpec, NamedItemSpec
from rules.packs.statuses import DamageType, Status
from rules.packs.tables import RandomTable
from rules.packs.wilds import Disease, RadiationSource, Terrain

HEADER = {"format": "veillee-pack", "version": 1}


class Pack(Content):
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
    paths = (
        path for path in files("rules").joinpath("data").iterdir() if path.name.endswith(".json")
    )
    parts = [json.loads(path.read_bytes()) for path in sorted(paths, key=lambda path: path.name)]
    lists = {kind: [each for part in parts for each in part.get(kind, ())] for kind in KINDS}
    return Pack.model_validate_json(json.dumps(HEADER | lists))
