"""Segments sorted into nested boxes, so that a search passes over those that are far away."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.board.grids import Point, Segment

MOST_IN_A_BOX = 8


class Box(NamedTuple):
    """It holds either two smaller boxes or a few segments."""

    left: float
    top: float
    right: float
    bottom: float
    halves: tuple["Box", ...]
    segments: Sequence[Segment]


def boxed(segments: Sequence[Segment]) -> Box:
    x1, y1, x2, y2 = zip(*segments, strict=True)
    left, top, right, bottom = min(x1 + x2), min(y1 + y2), max(x1 + x2), max(y1 + y2)
    if len(segments) <= MOST_IN_A_BOX:
        return Box(left, top, right, bottom, (), segments)
    axis = 0 if right - left > bottom - top else 1
    ordered, half = sorted(segments, key=lambda it: it[axis] + it[axis + 2]), len(segments) // 2
    return Box(left, top, right, bottom, (boxed(ordered[:half]), boxed(ordered[half:])), ())


def near(boxes: Sequence[Box], span: Segment, margin: float) -> Iterator[Segment]:
    """At least those that come within `margin` of the rectangle whose diagonal is `span`."""
    x1, y1, x2, y2 = span
    low_x, high_x = (x1 - margin, x2 + margin) if x1 < x2 else (x2 - margin, x1 + margin)
    low_y, high_y = (y1 - margin, y2 + margin) if y1 < y2 else (y2 - margin, y1 + margin)
    waiting = list(boxes)
    while waiting:
        left, top, right, bottom, halves, segments = waiting.pop()
        if left <= high_x and right >= low_x and top <= high_y and bottom >= low_y:
            waiting += halves
            yield from segments


def closest(point: Point, segment: Segment) -> Point:
    x1, y1, x2, y2 = segment
    wide, tall = x2 - x1, y2 - y1
    along = ((point[0] - x1) * wide + (point[1] - y1) * tall) / (wide * wide + tall * tall or 1)
    if along <= 0:
        return x1, y1
    return (x2, y2) if along >= 1 else (x1 + along * wide, y1 + along * tall)
