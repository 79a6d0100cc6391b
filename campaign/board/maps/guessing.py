"""A first guess at a picture's grid, for the GM to correct."""

import re

from campaign.board.maps.limits import MAX_CELLS

CELLS_IN_NAME = re.compile(r"(?<![0-9])([0-9]{1,3})[ _]?[x×][ _]?([0-9]{1,3})(?![0-9])")
PIXELS_IN_NAME = re.compile(r"(?<![0-9x×])([0-9]{2,3})[ _-]?(?:ppi|dpi|ppg|pps|px)(?![a-z])")
USUAL_CELLS = (140, 256, 150, 100, 70, 128, 72)  # In pixels, as map makers export them.
SMALLEST_CELL = 8
ACROSS_BY_DEFAULT = 30
TOLERANCE = 0.02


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


def usual_cell(width: int, height: int) -> float:
    whole = (cell for cell in USUAL_CELLS if width % cell == height % cell == 0)
    return next(
        (cell for cell in whole if _is_likely(cell, width, height)),
        max(width, height) / ACROSS_BY_DEFAULT,
    )


def _is_likely(cell: float, width: int, height: int) -> bool:
    return cell >= SMALLEST_CELL and 2 <= max(width, height) / cell <= MAX_CELLS
