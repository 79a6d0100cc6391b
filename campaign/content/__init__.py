"""What a campaign plays with: its rulebook, options and random tables."""
