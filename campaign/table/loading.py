from collections.abc import Callable
from typing import Any, TypeVar

from campaign.table.models import Seat, SoleRow

Loaded = TypeVar("Loaded")
Function = TypeVar("Function", bound=Callable[..., Any])

# The loaders whose rows the views of a table share, and whether the GM's differ from the others'.
COMMON: dict[Callable[..., Any], bool] = {vars(SoleRow)["at_table"].__func__: False}


def common(loader: Function) -> Function:
    """For a loader that gives every seat the same rows. No view may alter them."""
    COMMON[loader] = False
    return loader


def common_to_players(loader: Function) -> Function:
    """Like `common`, for one that asks whether the seat is the GM's, and nothing else of it."""
    COMMON[loader] = True
    return loader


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
