"""Shops: what the GM puts on sale, and the players who buy it and sell back."""
