"""The board: maps, tokens, fog and light."""
