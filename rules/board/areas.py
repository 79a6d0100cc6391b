"""Area templates. Each is given by two points: where the drag began, and where it ended."""

import math
from dataclasses import dataclass, replace

from rules.board.grids import Point
from rules.board.walls import Barriers

SHAPES = ("circle", "cone", "line", "square")
CONE_HALF_ANGLE = math.radians(30)
# In cells. Points are stored rounded, and a centre that lies on the edge is inside.
LEEWAY = 0.01
HALVINGS = 16


@dataclass(frozen=True)
class Area:
    """A circle spreads from its centre, a cone from its tip, and a square between two corners."""

    shape: str
    start: Point
    end: Point
    cell: float  # The width of a line.

    @property
    def source(self) -> Point:
        """A wall shelters whoever it hides from this point."""
        if self.shape != "square":
            return self.start
        return (self.start[0] + self.end[0]) / 2, (self.start[1] + self.end[1]) / 2

    def holds(self, point: Point) -> bool:
        leeway, length = LEEWAY * self.cell, math.dist(self.start, self.end)
        dx, dy = self.end[0] - self.start[0], self.end[1] - self.start[1]
        x, y = point[0] - self.source[0], point[1] - self.source[1]
        if self.shape == "square":
            return abs(x) <= abs(dx) / 2 + leeway and abs(y) <= abs(dy) / 2 + leeway
        if self.shape == "circle":
            return math.hypot(x, y) <= length + leeway
        ahead, aside = (x * dx + y * dy) / length, abs(x * dy - y * dx) / length
        if self.shape == "line":
            return leeway < ahead <= length + leeway and aside <= self.cell / 2 + leeway
        within_angle = aside <= ahead * math.tan(CONE_HALF_ANGLE) + leeway
        return ahead > leeway and within_angle and math.hypot(x, y) <= length + leeway

    def touches(self, centre: Point, size: int) -> list[Point]:
        """The centres of a token's cells that lie inside. A cone or a line spares its caster."""
        away = math.dist(centre, self.start)
        is_caster = self.shape in ("cone", "line") and away < size * self.cell / 2
        if is_caster or away > math.dist(self.start, self.end) + size * self.cell:
            return []
        shifts = [(step - (size - 1) / 2) * self.cell for step in range(size)]
        cells = ((centre[0] + dx, centre[1] + dy) for dx in shifts for dy in shifts)
        return [cell for cell in cells if self.holds(cell)]


def aimed_area(
    shape: str, size: float, caster: Point, width: int, point: Point, cell: float, *, ranged: bool
) -> Area | None:
    """A spell's area, for a caster `width` cells wide. None if the point gives it no direction.

    A circle or a square that is `ranged` is centred on the point. Any other starts from the caster.
    """
    (x, y), (dx, dy) = caster, (point[0] - caster[0], point[1] - caster[1])
    reach = size + (width - 1) * cell / 2
    if shape == "circle":
        centre, radius = (point, size) if ranged else (caster, reach)
        return Area(shape, centre, (centre[0] + radius, centre[1]), cell)
    if not (dx or dy or (ranged and shape == "square")):
        return None
    if shape != "square":
        stretch = reach / math.hypot(dx, dy)
        return Area(shape, caster, (x + dx * stretch, y + dy * stretch), cell)
    stretch = 1 if ranged else (size + width * cell) / 2 / max(abs(dx), abs(dy))
    x, y = x + dx * stretch, y + dy * stretch
    return Area(shape, (x - size / 2, y - size / 2), (x + size / 2, y + size / 2), cell)


def stopped_short(area: Area, caster: Point, barriers: Barriers) -> Area:
    """Moved back to the near side of the first wall between it and its caster."""
    dx, dy = area.source[0] - caster[0], area.source[1] - caster[1]
    if not ((dx or dy) and barriers.blocks(caster, area.source)):
        return area
    clear, blocked = 0.0, 1.0
    for _halving in range(HALVINGS):
        share = (clear + blocked) / 2
        is_blocked = barriers.blocks(caster, (caster[0] + dx * share, caster[1] + dy * share))
        clear, blocked = (clear, share) if is_blocked else (share, blocked)
    back = min(1, 1 - clear + LEEWAY * area.cell / math.hypot(dx, dy))
    start, end = ((x - dx * back, y - dy * back) for x, y in (area.start, area.end))
    return replace(area, start=start, end=end)
