"""What each character has explored of a map: the union of its glimpses."""

from collections import defaultdict
from functools import lru_cache

from campaign.board.bitmaps import Packed, Raster, packed, union, unpacked
from campaign.board.models import Glimpse, Map
from campaign.board.png import mask_bits
from campaign.board.scenery import raster_on
from campaign.creatures.sheets.models import Creature
from campaign.table.state.remembering import remembered

NOTHING = packed(0)


class Memory:
    """A map's glimpses when they were last joined, and by character, its own and their union."""

    last: tuple[list[Glimpse], dict[Creature, tuple[list[Glimpse], Packed]]] = [], {}


@remembered
def explored_by_each(map_: Map) -> dict[Creature, Packed]:
    """Only new glimpses are read. A glimpse never changes, so a union of the same ones holds."""
    glimpses, raster = Glimpse.where(map=map_), raster_on(map_)
    memory = _memory(map_, raster)
    former, unions = memory.last
    if glimpses[: len(former)] == former:
        new, unions = glimpses[len(former) :], dict(unions)
    else:  # After an undo, the characters who have lost a glimpse start again.
        standing = set(glimpses)
        unions = {who: it for who, it in unions.items() if standing.issuperset(it[0])}
        new = list(standing.difference(*(own for own, _area in unions.values())))
    by_creature = defaultdict(list)
    for glimpse in new:
        by_creature[glimpse.creature].append(glimpse)
    for creature, added in by_creature.items():
        own, area = unions.get(creature, ([], NOTHING))
        seen = union(mask_bits(raster, each.mask) for each in added)
        unions[creature] = own + added, packed(unpacked(area) | seen)
    memory.last = glimpses, unions  # Swapped whole, since threads share it.
    return {creature: area for creature, (_own, area) in unions.items()}


@remembered
def explored_by(map_: Map, creature: Creature) -> Packed:
    return explored_by_each(map_).get(creature, NOTHING)


@lru_cache(maxsize=256)
def _memory(_map: Map, _raster: Raster) -> Memory:
    return Memory()
