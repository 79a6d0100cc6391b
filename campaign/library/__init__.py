"""Editing, importing and reading about a campaign's content."""
