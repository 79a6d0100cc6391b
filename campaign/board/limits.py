"""What one map may hold, whether it is drawn or imported. Sight costs by each of these."""

MAX_WALLS = 10_000  # Segments.
MAX_DOORS = 500
MAX_LAMPS = 300
MAX_LIGHT_METRES = 300
