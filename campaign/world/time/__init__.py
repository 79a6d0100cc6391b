"""Skipping time, setting the clock, and showing what is due."""
