"""How long a creature lasts without air."""

SECONDS_PER_ROUND = 6


def held_breath_seconds(constitution: int) -> int:
    return max(30, 60 * (1 + constitution))


def gasping_rounds(constitution: int) -> int:
    return max(1, constitution)


def rounds_without_air(constitution: int) -> int:
    """On the round after these, it drops to 0 hit points."""
    return held_breath_seconds(constitution) // SECONDS_PER_ROUND + gasping_rounds(constitution)
