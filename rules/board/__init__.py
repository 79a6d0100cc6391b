"""The geometry of a map: grids, walls and lines of sight."""

from rules.board.grids import Point, Segment

__all__ = ["Point", "Segment"]
