"""A first guess at a picture's grid, for the GM to correct."""

import re
from array import array
from math import ceil, remainder
from operator import mul
from statistics import median
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter

from campaign.board.maps.limits import MAX_CELLS
from campaign.board.maps.tiling import Flattened

CELLS_IN_NAME = re.compile(r"(?<![0-9])([0-9]{1,3})[ _]?[x×][ _]?([0-9]{1,3})(?![0-9])")
PIXELS_IN_NAME = re.compile(r"(?<![0-9x×])([0-9]{2,3})[ _-]?(?:ppi|dpi|ppg|pps|px)(?![a-z])")
USUAL_CELLS = (140, 256, 150, 100, 70, 128, 72)  # In pixels, as map makers export them.
SMALLEST_CELL = 8
ACROSS_BY_DEFAULT = 30
TOLERANCE = 0.02
AT_THE_EDGE = 0.06  # Of a cell.

# For finding the evenly spaced lines of a square grid.
WORKING_SIDE = 3000
SHORTEST, LONGEST = 14, 400  # A cell, in working pixels.
FEWEST_LINES = 5
FAINT = 10  # A bolder edge counts no more, so that a long line outweighs a short wall.
STANDING_OUT = 3.0  # Times the usual unevenness.
LINES_FOUND = 0.7
SPACINGS_TRIED = 8

Profile = list[float]


class Lines(NamedTuple):
    cell: float
    x: float
    y: float


def grid_lines(picture: Image.Image) -> Lines | None:
    """In its pixels. None unless most of the lines are there, both across and down."""
    reduction = ceil(max(picture.size) / WORKING_SIDE)
    grey = picture.reduce(reduction).convert("L")
    across, down = _profile(grey), _profile(grey.transpose(Image.Transpose.TRANSPOSE))
    for spacing in _likely_spacings(across, down):
        step = spacing / max(grey.size) / 2  # The farthest line moves by half a pixel.
        cells = (spacing + n * step for n in range(-ceil(1 / step), ceil(1 / step) + 1))
        cell = max(cells, key=lambda each: _comb(across, each)[0] + _comb(down, each)[0])
        x, y = _comb(across, cell)[1], _comb(down, cell)[1]
        if min(_share_found(across, cell, x), _share_found(down, cell, y)) >= LINES_FOUND:
            return Lines(cell * reduction, (x + 0.5) * reduction, (y + 0.5) * reduction)
    return None


def _profile(grey: Image.Image) -> Profile:
    """How much each column of pixels stands out from its neighbours, as a line would."""
    ridges = ImageChops.difference(grey, grey.filter(ImageFilter.BoxBlur((2, 0))))
    capped = ridges.point([min(level, FAINT) for level in range(256)]).convert("F")
    means = array("f", capped.resize((grey.width, 1), Image.Resampling.BOX).tobytes())
    raised = [value - median(means[max(0, x - 9) : x + 10]) for x, value in enumerate(means)]
    unevenness = median(map(abs, raised)) + 0.02
    return [max(0.0, value / unevenness) for value in raised]


def _likely_spacings(*profiles: Profile) -> list[int]:
    """Shortest first, since every multiple of the right one fits too."""
    longest = min(LONGEST, min(map(len, profiles)) // (FEWEST_LINES - 1))
    capped = [[min(value, 3 * STANDING_OUT) for value in profile] for profile in profiles]
    echo = {
        lag: sum(sum(map(mul, each, each[lag:])) for each in capped)
        for lag in range(SHORTEST - 1, longest + 2)
    }
    peaks = [
        lag for lag in range(SHORTEST, longest + 1) if echo[lag - 1] < echo[lag] >= echo[lag + 1]
    ]
    strongest = sorted(peaks, key=echo.__getitem__)[-SPACINGS_TRIED:]
    halves = {round(lag / n) for lag in strongest[-1:] for n in (2, 3) if lag / n >= SHORTEST}
    return sorted({*strongest, *halves})


def _comb(profile: Profile, cell: float) -> tuple[float, int]:
    """How well lines this far apart can fit, and where the first one then lies."""
    span = ceil(cell)
    starts = (round(n * cell) for n in range(ceil(len(profile) / cell)))
    padded = profile + [0.0] * 2 * span
    sums = list(map(sum, zip(*(padded[start : start + span] for start in starts), strict=True)))
    return max(zip(sums, range(span), strict=True))


def _share_found(profile: Profile, cell: float, first: int) -> float:
    places = (round(first + n * cell) for n in range(ceil(len(profile) / cell)))
    inner = [x for x in places if 2 < x < len(profile) - 3]
    found = sum(max(profile[x - 1 : x + 2]) >= STANDING_OUT for x in inner)
    return found / max(len(inner), FEWEST_LINES)


def likely_grid(flat: Flattened, file_name: str) -> Lines:
    """By its name, else by the lines drawn on it, else by its size."""
    width, height = flat.full_size
    if cell := cell_in_name(file_name, width, height):
        return Lines(cell, 0, 0)
    drawn = grid_lines(flat.picture)
    if drawn is None or not _is_likely(drawn.cell * flat.reduction, width, height):
        return Lines(_usual_cell(width, height), 0, 0)
    cell, x, y = (value * flat.reduction for value in drawn)
    # An export starts and ends on a line, which is more exact than any measure.
    if all(abs(remainder(gap / cell, 1)) < AT_THE_EDGE for gap in (x, y, width - x)):
        return Lines(width / round(width / cell), 0, 0)
    return Lines(round(cell, 3), x, y)


def cell_in_name(file_name: str, width: int, height: int) -> float | None:
    """From “Crypt 30x20.jpg” or “Crypt 140ppi.jpg”, if the picture bears it out."""
    name = file_name.lower()
    cells = [
        width / columns
        for found in CELLS_IN_NAME.findall(name)
        for columns, rows in (map(int, found), map(int, reversed(found)))
        if columns and abs(height * columns / width - rows) <= TOLERANCE * rows
    ]
    cells += map(float, PIXELS_IN_NAME.findall(name))
    return next((cell for cell in cells if _is_likely(cell, width, height)), None)


def _usual_cell(width: int, height: int) -> float:
    whole = (cell for cell in USUAL_CELLS if width % cell == height % cell == 0)
    likely = (cell for cell in whole if _is_likely(cell, width, height))
    return next(likely, max(width, height) / ACROSS_BY_DEFAULT)


def _is_likely(cell: float, width: int, height: int) -> bool:
    return cell >= SMALLEST_CELL and 2 <= max(width, height) / cell <= MAX_CELLS
