"""Short rests, and the night's rest, in camp or under a roof."""
