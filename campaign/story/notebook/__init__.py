"""The GM’s notes, which become handouts once shown."""
