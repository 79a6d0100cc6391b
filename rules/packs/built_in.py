"""The four kits that come with Veillée. A file is parsed when a table first needs it.

Campaigns name their kit and hold no copy of it, so a released entry keeps its key and its figures.
"""

from collections.abc import Callable, Collection, Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from rules.packs import KINDS, Entry, Pack
from rules.packs.kits import Kit, KitKey
from rules.packs.references import references

Named = tuple[str, str]  # A kind and a key.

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


def borrowed(
    wanted: Iterable[Named], known: Callable[[str], Collection[str]], kits: Collection[KitKey]
) -> dict[str, list[Entry]]:
    """Those that a library lacks, and all that they name, from the first kit that has each."""
    found: dict[str, dict[str, Entry]] = {}
    waiting = list(dict.fromkeys(wanted))
    for kind, key in waiting:
        if key not in known(kind) and key not in found.get(kind, ()):
            entries = (kit_entries(kit, kind).get(key) for kit in kits)
            if entry := next(filter(None, entries), None):
                found.setdefault(kind, {})[key] = entry
                waiting += [(named[1], named[2]) for named in references(entry)]
    return {kind: list(entries.values()) for kind, entries in found.items()}
