"""Changing the past: undo, corrections and bookmarks, all worked out by playing actions again."""
