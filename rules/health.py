"""Hit points: their range, and the words that stand for them."""

from typing import Literal

Health = Literal["unhurt", "hurt", "badly_hurt", "down"]


def bounded(hp: int, maximum: int) -> int:
    return max(0, min(hp, maximum))


def health(hp: int, maximum: int) -> Health:
    if hp <= 0:
        return "down"
    if hp * 2 <= maximum:
        return "badly_hurt"
    return "hurt" if hp < maximum else "unhurt"
