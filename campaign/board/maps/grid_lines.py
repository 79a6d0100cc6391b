"""Finds the square grid that is drawn on a picture, by its evenly spaced lines."""

from array import array
from dataclasses import dataclass
from math import ceil
from operator import mul
from statistics import median

from PIL import Image, ImageChops, ImageFilter

WORKING_SIDE = 3000
SHORTEST, LONGEST = 14, 400  # A cell, in working pixels.
FEWEST_LINES = 5
FAINT = 10  # A bolder edge counts no more, so that a long line outweighs a short wall.
STANDING_OUT = 3.0  # Times the usual unevenness.
LINES_FOUND = 0.7
SPACINGS_TRIED = 8

Profile = list[float]


@dataclass(frozen=True)
class Lines:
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
