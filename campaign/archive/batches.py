"""Keeps a long journal in memory, compressed, between the steps of an import."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

Row = TypeVar("Row")


class Batches(Generic[Row]):
    """Each reading gives fresh copies."""

    def __init__(self, batches: Iterable[list[Row]]) -> None:
        self._packed = [zlib.compress(pickle.dumps(batch), 1) for batch in batches]

    def __iter__(self) -> Iterator[list[Row]]:
        return (pickle.loads(zlib.decompress(each)) for each in self._packed)
