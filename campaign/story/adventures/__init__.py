"""The GM’s adventures: their text as it was written, and its pictures."""
