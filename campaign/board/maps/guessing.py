"""A first guess at a picture's grid, for the GM to correct."""

import re
from math import remainder

from campaign.board.maps.grid_lines import Lines, grid_lines
from campaign.board.maps.limits import MAX_CELLS
from campaign.board.maps.tiling import Flattened

CELLS_IN_NAME = re.compile(r"(?<![0-9])([0-9]{1,3})[ _]?[x×][ _]?([0-9]{1,3})(?![0-9])")
PIXELS_IN_NAME = re.compile(r"(?<![0-9x×])([0-9]{2,3})[ _-]?(?:ppi|dpi|ppg|pps|px)(?![a-z])")
USUAL_CELLS = (140, 256, 150, 100, 70, 128, 72)  # In pixels, as map makers export them.
SMALLEST_CELL = 8
ACROSS_BY_DEFAULT = 30
TOLERANCE = 0.02
AT_THE_EDGE = 0.06  # Of a cell.


def likely_grid(flat: Flattened, file_name: str) -> Lines:
    """By its name, else by the lines drawn on it, else by its size."""
    width, height = flat.full_size
    if cell := cell_in_name(file_name, width, height):
        return Lines(cell, 0, 0)
    drawn = grid_lines(flat.picture)
    if drawn is None or not _is_likely(drawn.cell * flat.reduction, width, height):
        return Lines(_usual_cell(width, height), 0, 0)
    cell, x, y = (value * flat.reduction for value in (drawn.cell, drawn.x, drawn.y))
    # An export starts and ends on a line, which is more exact than any measure.
    if all(abs(remainder(gap / cell, 1)) < AT_THE_EDGE for gap in (x, y, width - x)):
        return Lines(width / round(width / cell), 0, 0)
    return Lines(round(cell, 3), x, y)


def cell_in_name(file_name: str, width: int, height: int) -> float | None:
    """From “Crypt 30x20.jpg” or “Crypt 140ppi.jpg”, if the picture bears it out."""
    name = file_name.lower()
    cells = [
        width / columns
        for found in CELLS_IN_NAME.findall(name)
        for columns, rows in (map(int, found), map(int, reversed(found)))
        if columns and abs(height * columns / width - rows) <= TOLERANCE * rows
    ]
    cells += map(float, PIXELS_IN_NAME.findall(name))
    return next((cell for cell in cells if _is_likely(cell, width, height)), None)


def _usual_cell(width: int, height: int) -> float:
    whole = (cell for cell in USUAL_CELLS if width % cell == height % cell == 0)
    return next(
        (cell for cell in whole if _is_likely(cell, width, height)),
        max(width, height) / ACROSS_BY_DEFAULT,
    )


def _is_likely(cell: float, width: int, height: int) -> bool:
    return cell >= SMALLEST_CELL and 2 <= max(width, height) / cell <= MAX_CELLS
