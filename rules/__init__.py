"""The game, as pure functions: no Django, no clock, and dice that are passed in."""
