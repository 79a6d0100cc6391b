"""Fights and journeys played many times before they are played, by the real actions."""
