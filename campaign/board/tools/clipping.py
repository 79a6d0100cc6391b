"""A drawing goes to a seat only where it knows the ground. It is asked again at every move."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from campaign.board.bitmaps import Raster
from campaign.board.masks import Mask
from campaign.board.tools.strokes import rounded
from rules.board import Point
from rules.board.drafting import bounds_of, length_of, runs_within

FINEST_STEP = 2  # In pixels of the mask.
MOST_STEPS = 500
STROKES_KEPT = 1000

Box = tuple[int, int, int, int]


def as_text(points: Sequence[Point]) -> str:
    """As actions take them. A view's digest costs ten times less than with lists of numbers."""
    return " ".join(f"{x:.8g},{y:.8g}" for x, y in points)


class Stroke:
    def __init__(self, points: Sequence[Point], raster: Raster) -> None:
        self.points, self.raster, self.text = points, raster, as_text(points)
        left, top, right, bottom = bounds_of(points)
        last_x, last_y = self._pixel((right, bottom))
        self.box: Box = (*self._pixel((left, top)), last_x + 1, last_y + 1)
        # By the patch of mask under the stroke, which most moves leave as it was.
        self._parts = lru_cache(maxsize=8)(self._parts_over)

    def within(self, known: Mask | None) -> list[str]:
        if known is None:
            return [self.text]
        patch = known.crop(self.box)
        darkest, lightest = patch.getextrema()
        if darkest == lightest:
            return [self.text] if lightest else []
        return self._parts(patch.size, patch.tobytes())

    def _pixel(self, point: Point) -> tuple[int, int]:
        (x, y), (width, height) = self.raster.pixel(point), self.raster.size
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)

    def _parts_over(self, size: tuple[int, int], pixels: bytes) -> list[str]:
        patch = Image.frombytes("1", size, pixels)

        def is_known(point: Point) -> bool:
            x, y = self._pixel(point)
            return bool(patch.getpixel((x - self.box[0], y - self.box[1])))

        step = max(FINEST_STEP / self.raster.pixels(1), length_of(self.points) / MOST_STEPS)
        runs = runs_within(self.points, is_known, step)
        return [as_text([rounded(point) for point in run]) for run in runs]


@lru_cache(maxsize=STROKES_KEPT)
def stroke_of(points: tuple[Point, ...], raster: Raster) -> Stroke:
    return Stroke(points, raster)
