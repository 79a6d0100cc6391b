"""How long a creature lasts without air."""

from rules.durations import ROUND


def held_breath_seconds(constitution: int) -> int:
    return max(30, 60 * (1 + constitution))


def gasping_rounds(constitution: int) -> int:
    return max(1, constitution)


def rounds_without_air(constitution: int) -> int:
    """On the round after these, it drops to 0 hit points."""
    return held_breath_seconds(constitution) // ROUND + gasping_rounds(constitution)
