"""The frame that every feature plugs into: actions, journal, undo, views and live updates."""
