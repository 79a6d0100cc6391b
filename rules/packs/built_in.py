"""The four kits that come with Veillée. A file is parsed when a table first needs it."""

from functools import cache
from importlib.resources import files
from typing import Any

from rules.packs import KINDS, Pack
from rules.packs.kits import Kit, KitKey

FIRST_KIT: KitKey = "castaways"
_GENERAL = ("core", "terrains", "radiation")
_REALM = (*_GENERAL, "realm/rules", "realm/gear", "realm/spells", "realm/world")
# The packs of each, under `rules/data`. A later entry replaces an earlier one with its key.
FILES: dict[KitKey, tuple[str, ...]] = {
    "castaways": (
        *_GENERAL,
        *("bestiary", "everyday", "nights", "wilds", "castaways/foes", "castaways/heroes"),
    ),
    "fantasy": (*_REALM, "fantasy/gear", "fantasy/foes", "fantasy/heroes"),
    "grim": (*_REALM, "grim/gear", "grim/foes", "grim/heroes"),
    "blank": (*_GENERAL, "blank/gear"),
}


@cache
def _file(name: str) -> Pack:
    return Pack.model_validate_json(files("rules").joinpath(f"data/{name}.json").read_bytes())


def kit_pack(kit: KitKey) -> Pack:
    """Its name and its rules, with few or none of its entries."""
    return _file(f"kits/{kit}")


def kit_rules(kit: KitKey) -> Kit:
    return kit_pack(kit).kit or Kit()


@cache
def kit_entries(kit: KitKey, kind: str) -> dict[str, Any]:
    """By key. Every table of the kit shares them."""
    packs = (*map(_file, FILES[kit]), kit_pack(kit))
    return {entry.key: entry for pack in packs for entry in getattr(pack, kind)}


def built_in_pack(kit: KitKey = FIRST_KIT) -> Pack:
    """The whole kit as one pack."""
    lists = {kind: tuple(kit_entries(kit, kind).values()) for kind in KINDS}
    return kit_pack(kit).model_copy(update=lists)
