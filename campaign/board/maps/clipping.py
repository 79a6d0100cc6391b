"""The part of a segment that lies on a map."""

PLACES = 6


def clipped(segment: list[float], width: float, height: float) -> list[float] | None:
    """By Liang and Barsky's method. A map's edge is on it; a mere point is no segment."""
    # Or 2.3 - 0.3, a hair short of 2, would put a wall that runs along an edge outside it.
    x1, y1, x2, y2 = (round(value, PLACES) for value in segment)
    dx, dy = x2 - x1, y2 - y1
    enters, leaves = 0.0, 1.0
    for speed, room in ((-dx, x1), (dx, width - x1), (-dy, y1), (dy, height - y1)):
        if speed < 0:
            enters = max(enters, room / speed)
        elif speed > 0:
            leaves = min(leaves, room / speed)
        elif room < 0:
            return None
    start, end = (
        [round(x1 + t * dx, PLACES) + 0.0, round(y1 + t * dy, PLACES) + 0.0]  # Never -0.0.
        for t in (enters, leaves)
    )
    return start + end if enters < leaves and start != end else None
