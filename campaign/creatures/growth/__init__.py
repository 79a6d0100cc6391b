"""Experience and levels."""
