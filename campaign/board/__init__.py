"""The board: maps, tokens, fog and light.

Remembered functions read the rows, and give plain values that read none, such as `Lighting`, `Eye`
and `Vision`. Drawn areas are large, so only a few are cached, by those values, for all tables.
"""
