"""Immunity, resistance and vulnerability to damage types. They apply after all else."""

from collections.abc import Collection
from typing import Literal, NamedTuple

Tolerance = Literal["", "immune", "resistant", "vulnerable", "both"]


class Felt(NamedTuple):
    amount: int
    how: Tolerance


def tolerance(
    types: Collection[str],
    *,
    immune: Collection[str] = (),
    resistant: Collection[str] = (),
    vulnerable: Collection[str] = (),
) -> Tolerance:
    """Damage that is of several types at once counts as the one that hurts most."""
    felt = [key for key in types if key not in immune]
    if not felt:
        return "immune" if types else ""
    resists = all(key in resistant for key in felt)
    if any(key in vulnerable and key not in resistant for key in felt):
        return "vulnerable"
    if resists:
        return "both" if any(key in vulnerable for key in felt) else "resistant"
    return ""


def after_tolerance(amount: int, how: Tolerance) -> int:
    halved = amount // 2
    return {"immune": 0, "resistant": halved, "vulnerable": amount * 2, "both": halved * 2}.get(
        how, amount
    )
