"""The stage: what a seat was last shown, before a backdrop that follows the game."""
