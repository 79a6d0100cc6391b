"""A whole installation in one file, whichever database holds it. See docs/backups.md."""
