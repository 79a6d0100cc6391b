"""Squares, hexagons or no grid: where a token comes to rest, and how far apart two places are."""

import math
from dataclasses import dataclass

Point = tuple[float, float]
Segment = tuple[float, float, float, float]

ROW_HEIGHT = math.sqrt(3) / 2  # Between rows of hexagons, in cells.
AROUND_A_SQUARE = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
AROUND_A_HEXAGON = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


@dataclass(frozen=True)
class Grid:
    """At `offset` lies a square's corner, or a hexagon's centre."""

    kind: str  # square, hex_rows, hex_columns or none.
    cell: float  # From one centre to the next, in the map's units.
    offset: Point = (0, 0)
    metres: float = 1.5  # The same length.

    @property
    def is_hexagonal(self) -> bool:
        return self.kind in ("hex_rows", "hex_columns")

    def units(self, metres: float) -> float:
        return metres * self.cell / self.metres

    def snap(self, point: Point, size: int = 1) -> Point:
        if self.is_hexagonal:
            return self._centre(*self._hexagon(point))
        if self.kind != "square":
            return point
        middle = size % 2 / 2
        x, y = (
            start + (_nearest((value - start) / self.cell - middle) + middle) * self.cell
            for value, start in zip(point, self.offset, strict=True)
        )
        return x, y

    def distance(self, a: Point, b: Point) -> float:
        """In metres. A square's diagonal counts as one cell."""
        return self.between(a, 1, b, 1)

    def between(self, a: Point, size_a: int, b: Point, size_b: int) -> float:
        """In metres, from the nearest cell of one token to that of the other."""
        apart = self._cells_apart(a, b)
        cells = max(apart - (size_a + size_b) / 2 + 1, min(apart, 1))
        return self.metres * (cells if self.kind == "none" else _nearest(cells))

    def neighbours(self, centre: Point) -> list[Point]:
        """Straight steps come before diagonals. With no grid, they are those of a square."""
        if self.is_hexagonal:
            column, row = self._hexagon(centre)
            return [self._centre(column + right, row + down) for right, down in AROUND_A_HEXAGON]
        x, y = centre
        return [(x + right * self.cell, y + down * self.cell) for right, down in AROUND_A_SQUARE]

    def _cells_apart(self, a: Point, b: Point) -> float:
        if self.is_hexagonal:
            (column_a, row_a), (column_b, row_b) = self._hexagon(a), self._hexagon(b)
            right, down = column_b - column_a, row_b - row_a
            return max(abs(right), abs(down), abs(right + down))
        if self.kind == "square":
            return max(abs(a[0] - b[0]), abs(a[1] - b[1])) / self.cell
        return math.dist(a, b) / self.cell

    def _hexagon(self, point: Point) -> tuple[int, int]:
        """Axial coordinates. Hexagons in columns are those in rows, with x and y swapped."""
        along, across = self._turned((point[0] - self.offset[0], point[1] - self.offset[1]))
        along, across = along / self.cell, across / self.cell
        above = math.floor(across / ROW_HEIGHT)
        return min(
            ((_nearest(along - row / 2), row) for row in (above, above + 1)),
            key=lambda it: math.hypot(it[0] + it[1] / 2 - along, it[1] * ROW_HEIGHT - across),
        )

    def _centre(self, column: int, row: int) -> Point:
        x, y = self._turned(((column + row / 2) * self.cell, row * ROW_HEIGHT * self.cell))
        return x + self.offset[0], y + self.offset[1]

    def _turned(self, point: Point) -> Point:
        return (point[1], point[0]) if self.kind == "hex_columns" else point


def _nearest(value: float) -> int:
    """Halves go up, as in the browser."""
    return math.floor(value + 0.5)
