"""What each character has explored of a map: the union of its glimpses, kept between moves."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast

from campaign.board.bitmaps import Bits, Raster
from campaign.board.models import Glimpse
from campaign.board.png import mask_bits

ROWS_AT_ONCE = 500


@dataclass(frozen=True)
class Memory:
    glimpses: frozenset[str] = frozenset()
    explored: Bits = 0


def explored_by_each(map_id: UUID, raster: Raster) -> dict[UUID, Bits]:
    # As text, since making thousands of UUIDs would cost more than all the rest.
    rows = Glimpse.objects.filter(map_id=map_id, archived=False).order_by()
    standing = defaultdict(set)
    for creature, glimpse in rows.values_list(
        Cast("creature", TextField()), Cast("id", TextField())
    ):
        standing[creature].add(glimpse)
    memories, explored = _memories(map_id, raster), {}
    for creature, glimpses in standing.items():
        memory = memories[creature] = _brought_up(
            memories.get(creature, Memory()), glimpses, raster
        )
        explored[UUID(creature)] = memory.explored
    return explored


@lru_cache(maxsize=16)
def _memories(_map_id: UUID, _raster: Raster) -> dict[str, Memory]:
    """Each names the rows that it came from, so neither an undo nor a rollback can falsify it."""
    return {}


def _brought_up(memory: Memory, glimpses: set[str], raster: Raster) -> Memory:
    if not memory.glimpses <= glimpses:
        memory = Memory()
    new, explored = list(glimpses - memory.glimpses), memory.explored
    for start in range(0, len(new), ROWS_AT_ONCE):
        rows = Glimpse.objects.filter(pk__in=new[start : start + ROWS_AT_ONCE]).order_by()
        for text in rows.values_list("mask", flat=True):
            explored |= mask_bits(raster, text)
    return Memory(frozenset(glimpses), explored) if new else memory
