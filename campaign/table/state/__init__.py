"""A campaign held in memory: its rows, what is worked out from them, and their storage."""
