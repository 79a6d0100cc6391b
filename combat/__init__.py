"""Fights, attacks, duels and loot."""
