"""Light, torches, falls and lack of air."""
