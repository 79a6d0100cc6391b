"""Random tables in play."""
