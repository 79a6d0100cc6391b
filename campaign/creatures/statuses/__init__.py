"""Statuses on creatures: their causes, their effects and their ends."""
