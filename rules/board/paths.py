"""The cheapest way from one place to another, round walls and over difficult terrain."""

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rules.board.grids import AROUND_A_HEXAGON, AROUND_A_SQUARE, ROW_HEIGHT, Grid, Point

Node = tuple[int, int]

# Walls need not follow the grid, so where cell to cell gives no good way, steps get this fine.
FINE_STEPS_PER_CELL = 3
# In cells. A way that is no longer than this beyond the straight line is not worth refining.
SHORT_DETOUR = 2
# The places that one search may visit, which bounds what a drag costs the server.
MOST_PLACES = 2000
MOST_PLACES_TO_IMPROVE = 500
LAST_STEP = 1.5  # In steps: a diagonal, but never two.
MOST_SAMPLES = 600
AXES = {"hex_rows": ((1, 0), (0.5, ROW_HEIGHT)), "hex_columns": ((0, 1), (ROW_HEIGHT, 0.5))}
# Among ways that cost the same, the one that looks shortest wins.
TIE_BREAK = 1e-4


@dataclass(frozen=True)
class Way:
    points: tuple[Point, ...]
    metres: float = 0
    difficult: float = 0  # Those of its metres that count twice.

    @property
    def cost(self) -> float:
        return self.metres + self.difficult


@dataclass(frozen=True)
class Ground:
    """What one token may walk on. On a grid, it pays for each cell that it enters."""

    grid: Grid
    size: int
    blocks: Callable[[Point, Point], bool]
    allows: Callable[[Point], bool]
    is_difficult: Callable[[Point], bool]

    @property
    def has_cells(self) -> bool:
        return self.grid.kind != "none"

    def cell_of(self, point: Point) -> Point:
        return self.grid.snap(point, self.size)

    def is_clear(self, a: Point, b: Point) -> bool:
        return all(map(self.allows, self._samples(a, b))) and not self.blocks(a, b)

    def straight(self, a: Point, b: Point) -> Way:
        """Whatever stands in between."""
        metres = self.grid.distance(self.cell_of(a), self.cell_of(b))
        samples = list(self._samples(a, b))
        hard = sum(self.is_difficult(self.cell_of(each)) for each in samples)
        return Way((a, b), metres, metres * hard / len(samples))

    def _samples(self, a: Point, b: Point) -> Iterator[Point]:
        """One in each cell entered, or with no grid, one at each fine step."""
        cells = self.grid.distance(self.cell_of(a), self.cell_of(b)) / self.grid.metres
        count = round(cells) if self.has_cells else math.ceil(cells * FINE_STEPS_PER_CELL)
        count = min(count, MOST_SAMPLES)
        for step in range(1, count):
            yield a[0] + (b[0] - a[0]) * step / count, a[1] + (b[1] - a[1]) * step / count
        yield b


def find_way(ground: Ground, start: Point, end: Point) -> Way | None:
    """None if there is no way, or none near enough to be found.

    Where a wall cuts off the middle of the last cell, the way stops in what is left of that cell.
    """
    direct, best = ground.straight(start, end), None
    if ground.is_clear(start, end):
        if not direct.difficult:
            return direct
        best = direct
    if ground.allows(end):
        best = _Search(ground, start, end, 1).run(best.cost if best else math.inf) or best
    fine = _Search(ground, start, end, FINE_STEPS_PER_CELL)
    slack = SHORT_DETOUR * ground.grid.metres
    if best is None:
        return fine.run(math.inf, may_stop_short=True) if fine.may_arrive() else None
    if best.metres > direct.metres + slack:
        # A finer way must save more than it would by shaving a corner.
        return fine.run(best.cost - slack, MOST_PLACES_TO_IMPROVE) or best
    return best


class _Search:
    """A*, on a lattice through the start's cell. A step is tried for walls only once chosen."""

    START, END = (1 << 30, 0), (1 << 30, 1)

    def __init__(self, ground: Ground, start: Point, end: Point, steps_per_cell: int) -> None:
        self.ground, self.start, self.end = ground, start, end
        self.step = ground.grid.cell / steps_per_cell
        self.has_cells, self.metres_per_cell = ground.has_cells, ground.grid.metres
        self.metres_per_unit = ground.grid.metres / ground.grid.cell
        self.axes = AXES.get(ground.grid.kind, ((1, 0), (0, 1)))
        self.ways = AROUND_A_HEXAGON if ground.grid.is_hexagonal else AROUND_A_SQUARE
        self.origin, self.goal = ground.cell_of(start), ground.cell_of(end)
        self.points = {self.START: start, self.END: end}
        # For each place: its cell, what a metre into it costs, and the least that is left to pay.
        self.places: dict[Node, tuple[Point, int, float] | None] = {}

    def may_arrive(self) -> bool:
        """So that a drag over the unexplored costs no search."""
        i, j = self._nearest(self.end)
        places = (self._place((i + di, j + dj)) for di, dj in self.ways)
        return self.ground.allows(self.end) or any(it and it[0] == self.goal for it in places)

    def run(
        self, limit: float, most: int = MOST_PLACES, *, may_stop_short: bool = False
    ) -> Way | None:
        """A way that costs less than the limit."""
        parents: dict[Node, Node] = {}
        queue = [(0.0, 0.0, self.START, self.START, self.origin)]
        while queue and len(parents) < most:
            _promise, owed, node, parent, cell = heapq.heappop(queue)
            here = self.points[node]
            if node in parents or self._is_walled(self.points[parent], here):
                continue
            parents[node] = parent
            if node == self.END or (
                may_stop_short and cell == self.goal and self._is_cut_off(here)
            ):
                return self._way(parents, node)
            for other in self._around(node):
                if other not in parents and (place := self._place(other)):
                    next_cell, rate, left = place
                    length = math.dist(here, self.points[other]) * self.metres_per_unit
                    entered = (cell != next_cell) * self.metres_per_cell
                    metres = entered if self.has_cells else length
                    paid = metres * rate + TIE_BREAK * length - owed
                    if paid + left < limit:
                        heapq.heappush(queue, (paid + left, -paid, other, node, next_cell))
        return None

    def _is_walled(self, a: Point, b: Point) -> bool:
        return a != b and self.ground.blocks(a, b)

    def _is_cut_off(self, point: Point) -> bool:
        return not self.ground.allows(self.end) or self._is_walled(point, self.end)

    def _around(self, node: Node) -> Iterator[Node]:
        i, j = self._nearest(self.start) if node == self.START else node
        if node == self.START:
            yield i, j
        yield from ((i + di, j + dj) for di, dj in self.ways)
        if math.dist(self.points[node], self.end) <= LAST_STEP * self.step:
            yield self.END

    def _nearest(self, point: Point) -> Node:
        (ax, ay), (bx, by) = self.axes
        x, y = point[0] - self.origin[0], point[1] - self.origin[1]
        area = (ax * by - ay * bx) * self.step
        return round((x * by - y * bx) / area), round((y * ax - x * ay) / area)

    def _place(self, node: Node) -> tuple[Point, int, float] | None:
        if node not in self.places:
            (i, j), ((ax, ay), (bx, by)), (x, y) = node, self.axes, self.origin
            point = self.points.setdefault(
                node, (x + (i * ax + j * bx) * self.step, y + (i * ay + j * by) * self.step)
            )
            self.places[node] = None
            if self.ground.allows(point):
                cell = self.ground.cell_of(point)
                left = self.ground.grid.distance(cell, self.goal)
                left += TIE_BREAK * math.dist(point, self.end) * self.metres_per_unit
                self.places[node] = cell, 1 + self.ground.is_difficult(cell), left
        return self.places[node]

    def _way(self, parents: dict[Node, Node], last: Node) -> Way:
        nodes = [last]
        while nodes[-1] != self.START:
            nodes.append(parents[nodes[-1]])
        points = [self.points[node] for node in reversed(nodes)]
        steps = [self.ground.straight(a, b) for a, b in pairwise(points) if a != b]
        return _straightened(self.ground, steps or [Way((self.start, self.start))])


def _straightened(ground: Ground, steps: Sequence[Way]) -> Way:
    """Steps become one leg where that is no dearer, nor cheaper than counting cells would be."""
    legs = [steps[0]]
    for step in steps[1:]:
        a, b = legs[-1].points[0], step.points[-1]
        shortcut = ground.straight(a, b)
        saved = round(legs[-1].cost + step.cost - shortcut.cost, 6)
        if (saved == 0 if ground.has_cells else saved >= 0) and ground.is_clear(a, b):
            legs[-1] = shortcut
        else:
            legs.append(step)
    points = (legs[0].points[0], *(leg.points[-1] for leg in legs))
    return Way(points, sum(leg.metres for leg in legs), sum(leg.difficult for leg in legs))
