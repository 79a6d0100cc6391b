"""Loot: a shared list, a roll, and the picks that it allows."""
