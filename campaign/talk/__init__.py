"""Free rolls and messages."""
