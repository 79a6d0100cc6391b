"""The geometry of drawing on a map: following a stroke, erasing, and cutting a doorway."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from operator import itemgetter

from rules.board.boxes import boxed, closest, near
from rules.board.grids import Grid, Point

Line = tuple[Point, Point]

# A wall that leans more than this against a door crosses it, and is left whole.
MOST_LEAN = math.tan(math.radians(30))
NEGLIGIBLE = 0.02


def legs(points: Sequence[Point]) -> list[Line]:
    """A single point is a leg of no length."""
    return list(pairwise(points)) or [(points[0], points[0])]


def length_of(points: Sequence[Point]) -> float:
    return sum(math.dist(*leg) for leg in legs(points))


def part_way(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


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


def along(points: Sequence[Point], step: float) -> Iterator[tuple[Point, bool]]:
    """Points at most `step` apart on a stroke, and whether each is one of its own."""
    yield points[0], True
    for a, b in pairwise(points):
        count = math.ceil(math.dist(a, b) / step)
        yield from ((part_way(a, b, index / count), False) for index in range(1, count))
        yield b, True


def runs_of(samples: Iterable[tuple[Point, bool]], kept: Iterable[bool]) -> list[list[Point]]:
    """The parts of a stroke whose samples are kept, each with its two ends and its own points."""
    runs = []
    for is_kept, group in groupby(zip(samples, kept, strict=True), itemgetter(1)):
        if is_kept:
            run = [sample for sample, _kept in group]
            ends = (0, len(run) - 1)
            runs.append([point for index, (point, own) in enumerate(run) if own or index in ends])
    return runs


def runs_within(
    points: Sequence[Point], holds: Callable[[Point], bool], step: float
) -> list[list[Point]]:
    samples = list(along(points, step))
    return runs_of(samples, (holds(point) for point, _own in samples))


def cell_outline(grid: Grid, centre: Point) -> list[Point]:
    sides = 6 if grid.is_hexagonal else 4
    radius = grid.cell / 2 / math.cos(math.pi / sides)
    first = 0 if grid.kind == "hex_columns" else 0.5
    angles = (math.tau * (first + corner) / sides for corner in range(sides))
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


def distance_to(point: Point, line: Line) -> float:
    return math.dist(point, closest(point, (*line[0], *line[1])))


def _straddles(line: Line, other: Line) -> bool:
    (x, y), (end_x, end_y) = other
    first, second = ((end_x - x) * (p[1] - y) - (end_y - y) * (p[0] - x) for p in line)
    return first * second < 0


def gap_between(line: Line, other: Line) -> float:
    if _straddles(line, other) and _straddles(other, line):
        return 0
    return min(distance_to(end, b) for a, b in ((line, other), (other, line)) for end in a)


class Sweep:
    """The trail of an eraser."""

    def __init__(self, points: Sequence[Point], radius: float) -> None:
        self.radius = radius
        self._boxes = [boxed([(*a, *b) for a, b in legs(points)])]

    def touches(self, line: Line) -> bool:
        around = near(self._boxes, (*line[0], *line[1]), self.radius)
        return any(gap_between(line, (leg[:2], leg[2:])) <= self.radius for leg in around)


def around_door(wall: Line, door: Line, tolerance: float) -> list[Line]:
    """What is left of a wall once a door is set: all of it, unless it runs under the door.

    The stumps are joined to the door's ends, so that no light slips past a door drawn askew.
    """
    (x, y), (end_x, end_y) = door
    width = math.dist(*door)

    def ahead(point: Point) -> float:
        return ((point[0] - x) * (end_x - x) + (point[1] - y) * (end_y - y)) / width

    def aside(point: Point) -> float:
        return ((point[1] - y) * (end_x - x) - (point[0] - x) * (end_y - y)) / width

    start, stop = sorted(wall, key=ahead)
    first, last = max(0, ahead(start)), min(width, ahead(stop))
    run = ahead(stop) - ahead(start)
    if last - first < NEGLIGIBLE or abs(aside(stop) - aside(start)) > MOST_LEAN * run:
        return [wall]
    cuts = [part_way(start, stop, (edge - ahead(start)) / run) for edge in (first, last)]
    if max(abs(aside(cut)) for cut in cuts) > tolerance:
        return [wall]
    left = [(start, cuts[0]), (cuts[1], stop)]
    left += [(cuts[0], door[0])] if first < NEGLIGIBLE else []
    left += [(door[1], cuts[1])] if last > width - NEGLIGIBLE else []
    return [line for line in left if math.dist(*line) > NEGLIGIBLE]
