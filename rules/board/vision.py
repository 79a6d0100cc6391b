"""What can be seen from a point: for each bearing, the nearest wall.

Walls are laid in from the nearest, each taking over the bearings where it is in front, so they may
cross, touch or overlap. A box of walls that is already hidden is never opened.
"""

import heapq
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import asin, atan2, cos, hypot, inf, pi, sin

from rules.board.boxes import Box, closest
from rules.board.grids import Point, Segment

# Every point counts as lying this far from where it is, so one on a wall is on one side of it.
NUDGE_X, NUDGE_Y = 1.37e-4, 0.83e-4

# From the viewer, the points where a·x + b·y = 1. On a bearing, a larger sum is nearer.
Line = tuple[float, float]


@dataclass(frozen=True)
class Horizon:
    """Equal ones have the same outline, so what is drawn from one serves for both."""

    origin: Point
    # Each line holds from its bearing to the next.
    bearings: tuple[float, ...]
    lines: tuple[Line, ...]
    depths: tuple[float, ...] = field(compare=False)  # How far each line gets.

    def __hash__(self) -> int:
        return hash((self.origin, len(self.lines), self.lines[len(self.lines) // 2]))

    @property
    def outline(self) -> list[Point]:
        x, y, outline = self.origin[0] + NUDGE_X, self.origin[1] + NUDGE_Y, []
        rays = [(cos(bearing), sin(bearing)) for bearing in self.bearings]
        for (a, b), *ends in zip(self.lines, rays, rays[1:], strict=False):
            for right, down in ends:
                far = 1 / (a * right + b * down)
                outline.append((x + far * right, y + far * down))
        return outline

    def contains(self, point: Point) -> bool:
        x, y = point[0] - self.origin[0], point[1] - self.origin[1]
        a, b = self.lines[bisect_right(self.bearings, atan2(y, x), hi=len(self.lines)) - 1]
        return a * x + b * y < 1

    def hides(self, centre: Point, radius: float) -> bool:
        """A quick test: if true, nothing of this disc is in sight. If false, it may be."""
        x, y = centre[0] - self.origin[0], centre[1] - self.origin[1]
        far, bearing = hypot(x, y), atan2(y, x)
        if far <= radius or abs(bearing) + (spread := asin(radius / far)) >= pi:
            return False
        first = bisect_right(self.bearings, bearing - spread) - 1
        last = bisect_right(self.bearings, bearing + spread)
        return max(self.depths[first:last]) < far - radius

    def behind(self, boxes: Sequence[Box]) -> "Horizon":
        """What is left of it once these walls stand too."""
        left = _Sweep(self).lay_all(boxes)
        return self if left == self else left


def open_horizon(origin: Point, reach: float) -> Horizon:
    """A square, which extends to `reach` on each side."""
    near = 1 / reach
    bearings = (-pi, -3 * pi / 4, -pi / 4, pi / 4, 3 * pi / 4, pi)
    lines = ((-near, 0), (0, -near), (near, 0), (0, near), (-near, 0))
    return Horizon(origin, bearings, lines, tuple(map(_farthest, lines, bearings, bearings[1:])))


def _nearness(line: Line, bearing: float) -> float:
    return line[0] * cos(bearing) + line[1] * sin(bearing)


def _farthest(line: Line, start: float, end: float) -> float:
    least = min(_nearness(line, start), _nearness(line, end))
    return 1 / least if least > 0 else inf


class _Sweep:
    def __init__(self, start: Horizon) -> None:
        self.origin = start.origin
        self.x, self.y = start.origin[0] + NUDGE_X, start.origin[1] + NUDGE_Y
        self.bearings, self.lines = list(start.bearings), list(start.lines)
        self.depths = list(start.depths)

    def lay_all(self, boxes: Sequence[Box]) -> Horizon:
        waiting = sorted((self._gap(box), id(box), box) for box in boxes)
        while waiting:
            gap, _order, box = heapq.heappop(waiting)
            if gap and self._hides(box, gap):
                continue
            for half in box.halves:
                heapq.heappush(waiting, (self._gap(half), id(half), half))
            for wall in sorted(map(self._from_here, box.segments)):
                self._lay(*wall)
        return Horizon(self.origin, tuple(self.bearings), tuple(self.lines), tuple(self.depths))

    def _from_here(self, segment: Segment) -> tuple[float, float, float, float, float]:
        """How near it comes, and its ends."""
        x1, y1 = segment[0] - self.x, segment[1] - self.y
        x2, y2 = segment[2] - self.x, segment[3] - self.y
        return hypot(*closest((0, 0), (x1, y1, x2, y2))), x1, y1, x2, y2

    def _gap(self, box: Box) -> float:
        x, y = self.x, self.y
        return hypot(max(box.left - x, 0, x - box.right), max(box.top - y, 0, y - box.bottom))

    def _hides(self, box: Box, gap: float) -> bool:
        left, top = box.left - self.x, box.top - self.y
        right, bottom = box.right - self.x, box.bottom - self.y
        if right < 0 and top <= 0 <= bottom:  # It straddles the bearing where the turn starts.
            return self._ends_before(gap, -pi, atan2(top or -0.0, right)) and self._ends_before(
                gap, atan2(bottom, right), pi
            )
        corners = atan2(top, left), atan2(top, right), atan2(bottom, left), atan2(bottom, right)
        return self._ends_before(gap, min(corners), max(corners))

    def _ends_before(self, gap: float, start: float, end: float) -> bool:
        first, last = bisect_right(self.bearings, start) - 1, bisect_left(self.bearings, end)
        return max(self.depths[first:last], default=0) < gap

    def _lay(self, gap: float, x1: float, y1: float, x2: float, y2: float) -> None:
        turn = x1 * y2 - x2 * y1
        if abs(turn) < 1e-9:  # Seen edge on, it hides nothing.
            return
        line = (y2 - y1) / turn, (x1 - x2) / turn
        start, end = atan2(y1, x1), atan2(y2, x2)
        if turn < 0:
            start, end = end, start
        spans = ((start, pi), (-pi, end)) if start - end > 1 else ((start, end),)
        for start, end in spans:
            if start < end and not self._ends_before(gap, start, end):
                self._take_over(line, start, end)

    def _take_over(self, line: Line, start: float, end: float) -> None:
        first, last = bisect_right(self.bearings, start) - 1, bisect_left(self.bearings, end)
        bearings: list[float] = []
        lines: list[Line] = []
        for index in range(first, last):
            low, high = self.bearings[index : index + 2]
            for bearing, nearest in _contest(self.lines[index], low, high, line, start, end):
                if not lines or lines[-1] is not nearest:
                    bearings.append(bearing)
                    lines.append(nearest)
        if line in lines:
            ends = [*bearings[1:], self.bearings[last]]
            self.depths[first:last] = map(_farthest, lines, bearings, ends)
            self.bearings[first:last], self.lines[first:last] = bearings, lines


def _contest(
    old: Line, low: float, high: float, new: Line, start: float, end: float
) -> Iterator[tuple[float, Line]]:
    """Which of two lines is in front, and from what bearing, over the span of the old one."""
    if low < start:
        yield low, old
    start, end = max(low, start), min(high, end)
    lead = new[0] - old[0], new[1] - old[1]
    leads_first, leads_last = _nearness(lead, start) > 0, _nearness(lead, end) > 0
    if leads_first == leads_last:
        yield start, new if leads_first else old
    else:
        crossing = atan2(lead[0], -lead[1]) if leads_first else atan2(-lead[0], lead[1])
        # Rounding may put it just past the bearing where the turn starts.
        middle = (start + end) / 2
        crossing = middle + (crossing - middle + pi) % (2 * pi) - pi
        if crossing > start:
            yield start, new if leads_first else old
        if crossing < end:
            yield max(start, crossing), new if leads_last else old
    if end < high:
        yield end, old
