"""Encounters, initiative, rounds and turns."""
