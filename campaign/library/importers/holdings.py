"""What a library holds before an import."""

from functools import cache
from typing import Any
from uuid import UUID

from campaign.content import shelf
from rules.packs import Text


class Holdings:
    """With no campaign, only what is built in."""

    def __init__(self, campaign_id: UUID | None = None) -> None:
        self.campaign_id = campaign_id
        self.own_names = cache(self._own_names)
        self.names = cache(self._names)

    def entry(self, kind: str, key: str) -> Any:
        if self.campaign_id and key in self.own_names(kind):
            return shelf.entry_of(self.campaign_id, kind, key)
        return shelf.built_in(kind).get(key)

    def _own_names(self, kind: str) -> dict[str, Text]:
        if self.campaign_id is None:
            return {}
        return dict(shelf.own_rows(self.campaign_id, kind).values_list("key", "name"))

    def _names(self, kind: str) -> dict[str, Text]:
        return {key: each.name for key, each in shelf.built_in(kind).items()} | self.own_names(kind)
