"""Walls and closed doors, which stop sight, light and movement alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import dist, hypot

from rules.board.boxes import Box, boxed, closest, near
from rules.board.grids import Point, Segment
from rules.board.vision import NUDGE_X, NUDGE_Y, Horizon, open_horizon

GRAZE = 1e-3  # A line that passes this close to the end of a wall is stopped by it.
MOST_HORIZONS = 2048  # Cached, for all maps together.
MOST_JOINS_TRIED = 750_000  # Only a heap of walls drawn over each other needs more.
MOST_JOINS = 4


class Barriers:
    """These segments and those of `upon`, whose horizons are reused: doors are laid upon walls.

    An end that stops within `seal` of another wall is joined to it.
    """

    def __init__(
        self,
        segments: Iterable[Sequence[float]],
        *,
        seal: float = 0,
        upon: "Barriers | None" = None,
    ) -> None:
        given = dict.fromkeys((x1, y1, x2, y2) for x1, y1, x2, y2 in segments)
        own = [each for each in given if each[:2] != each[2:]]
        below = upon.boxes if upon else ()
        if own and seal:
            own += _joins(own, (boxed(own), *below), seal)
        self._upon = upon
        self._own = (boxed(own),) if own else ()
        self.boxes: tuple[Box, ...] = (*self._own, *below)

    def blocks(self, a: Point, b: Point) -> bool:
        x, y, dx, dy = a[0] + NUDGE_X, a[1] + NUDGE_Y, b[0] - a[0], b[1] - a[1]
        for x1, y1, x2, y2 in near(self.boxes, (a[0], a[1], b[0], b[1]), 2 * GRAZE):
            wide, tall = x2 - x1, y2 - y1
            turn = dx * tall - dy * wide
            if turn and 0 <= ((x1 - x) * tall - (y1 - y) * wide) / turn <= 1:
                along = ((x1 - x) * dy - (y1 - y) * dx) / turn
                if abs(along - 0.5) <= 0.5 + GRAZE / hypot(wide, tall):
                    return True
        return False

    @lru_cache(MOST_HORIZONS)  # noqa: B019
    def horizon(self, origin: Point, reach: float) -> Horizon:
        upon = self._upon
        wider = upon.horizon(origin, reach) if upon else open_horizon(origin, reach)
        return wider.behind(self._own) if self._own else wider


def _joins(segments: list[Segment], boxes: Sequence[Box], seal: float) -> list[Segment]:
    """Map makers leave hairline gaps, above all around doors, and a ray would pass through."""
    ends = Counter(end for each in segments for end in (each[:2], each[2:]))
    joins, tries = [], MOST_JOINS_TRIED
    for end in (end for end, count in ends.items() if count == 1):
        around = list(near(boxes, (*end, *end), seal))
        if (tries := tries - len(around)) < 0:
            break
        nearest = {closest(end, each) for each in around}
        gaps = sorted((gap, it) for it in nearest if 0 < (gap := dist(end, it)) <= seal)
        for gap, (x, y) in gaps[:MOST_JOINS]:
            beyond = GRAZE / gap  # So that rounding leaves no gap either.
            joins.append((*end, x + (x - end[0]) * beyond, y + (y - end[1]) * beyond))
    return joins
