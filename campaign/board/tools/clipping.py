"""A drawing goes to a seat only where it knows the ground. It is asked again at every move."""

from array import array
from collections.abc import Sequence
from functools import cached_property

from campaign.board.bitmaps import Raster
from campaign.board.tools.strokes import rounded
from rules.board import Point
from rules.board.drafting import along, length_of, runs_of

FINEST_STEP = 2  # In pixels of the mask.
MOST_STEPS = 500
CUTS_KEPT = 16


def as_text(points: Sequence[Point]) -> str:
    """As actions take them. One string is far cheaper to digest than lists of numbers."""
    return " ".join(f"{x:.8g},{y:.8g}" for x, y in points)


class Stroke:
    def __init__(self, points: Sequence[Point], raster: Raster) -> None:
        self.points, self.raster, self.text = points, raster, as_text(points)
        self._step = max(FINEST_STEP / raster.pixels(1), length_of(points) / MOST_STEPS)
        # By which of its samples are known, which most moves leave as it was.
        self._cuts: dict[int, list[str]] = {0: []}

    def within(self, known_rows: bytes) -> list[str]:
        places, bits = self._probes
        known = int.from_bytes(bytes(map(known_rows.__getitem__, places))) & bits
        if known == bits:
            return [self.text]
        if (parts := self._cuts.get(known)) is None:
            runs = runs_of(along(self.points, self._step), map(bool, known.to_bytes(len(places))))
            parts = [as_text([rounded(point) for point in run]) for run in runs]
            self._cuts = {**(self._cuts if len(self._cuts) < CUTS_KEPT else {}), known: parts}
        return parts

    @cached_property
    def _probes(self) -> tuple[Sequence[int], int]:
        """For each sample, its byte in a mask's rows, and its bit in that byte."""
        raster, places, bits = self.raster, array("I"), bytearray()
        width, height = raster.size
        for point, _own in along(self.points, self._step):
            x, y = raster.pixel(point)
            x, y = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
            places.append(y * raster.row_bytes + 1 + x // 8)
            bits.append(128 >> x % 8)
        return places, int.from_bytes(bits)
