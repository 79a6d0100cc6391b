"""Spells, breaths, potions and traps: one roll of damage or healing, and a save for each target."""
