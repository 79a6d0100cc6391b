"""The tools that draw on a map: fog, walls, doors, lamps, terrain, drawings and templates."""
