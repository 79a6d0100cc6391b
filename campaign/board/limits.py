"""What one map may hold, whether it is drawn or imported. Sight costs by each of these."""

MAX_WALLS = 20_000  # Segments.
MAX_DOORS = 1000
MAX_LAMPS = 500
MAX_LIGHT_METRES = 300
MAX_PINS = 300
MAX_LINKS = 500  # In a whole campaign.
