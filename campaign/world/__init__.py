"""Around the party: time, supplies, hazards, ailments, the journey and the camp."""
