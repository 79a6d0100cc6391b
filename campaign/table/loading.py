from collections.abc import Callable
from typing import Any, TypeVar

from campaign.table.models import Seat

Loaded = TypeVar("Loaded")


class Loader:
    """Rows that several parts of one view or one action need, read once."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._loaded: dict[object, Any] = {}

    def load(self, loader: Callable[[Seat], Loaded]) -> Loaded:
        if loader not in self._loaded:
            self._loaded[loader] = loader(self.seat)
        loaded: Loaded = self._loaded[loader]
        return loaded

    def forget(self) -> None:
        self._loaded.clear()
