"""A journey's route as a line on a map. Places on it go by their share of its length."""

import math
from collections.abc import Sequence
from itertools import pairwise

from rules.board.drafting import length_of, part_way
from rules.board.grids import Point


def up_to(points: Sequence[Point], share: float) -> list[Point]:
    """The line from its start, as far as this share of it."""
    left, covered = share * length_of(points), [points[0]]
    for a, b in pairwise(points):
        length = math.dist(a, b)
        if left < length:
            return [*covered, part_way(a, b, left / length)]
        left -= length
        covered.append(b)
    return covered
