"""Random tables."""

from typing import Annotated

from pydantic import Field

from rules.packs.base import Content, Entry, NeededProse, Prose

MAX_ROWS = 20_000
MAX_WEIGHT = 1_000_000


class TableRow(Content):
    text: NeededProse
    weight: Annotated[int, Field(ge=1, le=MAX_WEIGHT)] = 1


class RandomTable(Entry):
    rows: Annotated[tuple[TableRow, ...], Field(min_length=1, max_length=MAX_ROWS)]
    no_repeat: bool = False
    notes: Prose = ""
