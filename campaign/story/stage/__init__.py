"""The stage: what a seat was last shown, under a sky that follows the clock."""
