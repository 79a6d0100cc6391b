"""What a library holds before an import."""

from functools import cache
from typing import Any

from campaign.content import shelf
from rules.packs import Text


class Holdings:
    """With no campaign, only what is built in."""

    def __init__(self, *, of_the_table: bool = False) -> None:
        self.of_the_table = of_the_table
        self.own_names = cache(self._own_names)
        self.names = cache(self._names)

    def entry(self, kind: str, key: str) -> Any:
        if key in self.own_names(kind):
            return shelf.entry_of(kind, key)
        return shelf.built_in(kind).get(key)

    def _own_names(self, kind: str) -> dict[str, Text]:
        if not self.of_the_table:
            return {}
        return {key: row.name for key, row in shelf.own_rows(kind).items()}

    def _names(self, kind: str) -> dict[str, Text]:
        return {key: each.name for key, each in shelf.built_in(kind).items()} | self.own_names(kind)
