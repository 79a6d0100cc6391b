"""Finding room for tokens around a point."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from math import dist

from rules.board.grids import Grid, Point
from rules.board.walls import Barriers

MOST_CELLS_TRIED = 1500
SPARE_CELLS = 50
OVERLAP = 0.05  # In cells, allowed for rounding.

Footprint = tuple[Point, int]  # A centre and a size.


def spread(
    grid: Grid,
    barriers: Barriers,
    start: Point,
    sizes: Sequence[int],
    *,
    taken: Iterable[Footprint],
    allowed: Callable[[Point], bool],
    room: Barriers | None = None,
) -> list[Point]:
    """The nearest free place for each, on this side of the walls. With none left, they pile up.

    Those that `room` hides from the start, round a corner or through a doorway, are filled last.
    """
    first = cell_on_this_side(grid, barriers, start, allowed)
    footprints = list(taken)
    needed = sum(size * size for size in (*sizes, *(size for _centre, size in footprints)))
    tried = min(MOST_CELLS_TRIED, SPARE_CELLS + 3 * needed)
    cells = list(islice(_reached(grid, barriers, first, allowed), tried))
    hidden = dict.fromkeys(cell for cell in cells if room and room.blocks(first, cell))
    cells.sort(key=lambda cell: round(dist(cell, first) / grid.cell, 3))
    cells = [*(cell for cell in cells if cell not in hidden), *hidden]
    places = []
    for footprint in footprints:
        cells = _clear_of(grid, cells, footprint)
    for size in sizes:
        # A single cell is free by now, but a larger token covers others too.
        fitting = (
            place
            for cell in cells
            if allowed(place := cell if size == 1 else grid.snap(cell, size))
            and not barriers.blocks(cell, place)
            and not any(_overlap(grid, (place, size), other) for other in footprints)
        )
        places.append(next(fitting, first))
        footprints.append((places[-1], size))
        cells = _clear_of(grid, cells, footprints[-1])
    return places


def cell_on_this_side(
    grid: Grid, barriers: Barriers, point: Point, allowed: Callable[[Point], bool]
) -> Point:
    """A wall may cut through a cell, and leave its centre on the other side."""
    own = grid.snap(point)
    if not allowed(own):
        return point
    around = [own, *sorted(grid.neighbours(own), key=lambda cell: dist(cell, point))]
    return next((it for it in around if allowed(it) and not barriers.blocks(point, it)), own)


def _reached(
    grid: Grid, barriers: Barriers, first: Point, allowed: Callable[[Point], bool]
) -> Iterator[Point]:
    waiting, met = deque([first]), {(0, 0)}
    while waiting:
        yield (cell := waiting.popleft())
        for step in map(grid.snap, grid.neighbours(cell)):
            x, y = (round(4 * (step[axis] - first[axis]) / grid.cell) for axis in (0, 1))
            if (x, y) not in met and allowed(step) and not barriers.blocks(cell, step):
                met.add((x, y))
                waiting.append(step)


def _clear_of(grid: Grid, cells: list[Point], footprint: Footprint) -> list[Point]:
    return [cell for cell in cells if not _overlap(grid, (cell, 1), footprint)]


def _overlap(grid: Grid, one: Footprint, other: Footprint) -> bool:
    ((x1, y1), size), ((x2, y2), other_size) = one, other
    apart = max(abs(x1 - x2), abs(y1 - y2)) if grid.kind == "square" else dist((x1, y1), (x2, y2))
    return apart < ((size + other_size) / 2 - OVERLAP) * grid.cell
