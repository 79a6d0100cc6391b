"""Attacks by weapon, spell or trap, on one target or several."""
