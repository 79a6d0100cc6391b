"""The game content that a campaign plays with."""
