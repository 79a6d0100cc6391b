"""Creatures on either side: sheets, gear, statuses, hit points and checks."""
