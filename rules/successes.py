"""Tests that count successes against a number needed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Literal

from rules.cores import Core, Throw
from rules.dice import DiceSource
from rules.modifiers import Modifier, edges, held_edge, total_bonus

Method = Literal["core", "pool"]
# Why a number is needed: a key for each row of its table, and what that row adds.
Demand = Sequence[tuple[str, int]]

BARE_POOL = 8
SUCCESS_FROM = 4


@dataclass(frozen=True)
class Count:
    throw: Throw
    total: int | None  # None for a pool.
    successes: int


def needed(demand: Demand) -> int:
    return max(1, sum(change for _row, change in demand))


def method_of(core: Core) -> Method:
    return "pool" if core.low_is_best else core.options.successes


def from_total(total: int) -> int:
    return max(0, (total - 3) // 2)


def from_pool(faces: Iterable[int]) -> int:
    return sum(face >= SUCCESS_FROM for face in faces)


def pool_edge(core: Core, modifiers: Sequence[Modifier]) -> int:
    """A flat bonus is already dice in a pool, so 2d6 must not turn it into edge as well."""
    return held_edge(sum(edges(modifiers))) if core.low_is_best else core.edge(modifiers)


def pool_size(core: Core, modifiers: Sequence[Modifier]) -> int:
    return max(1, BARE_POOL + total_bonus(modifiers) + 2 * pool_edge(core, modifiers))


def count(core: Core, modifiers: Sequence[Modifier], dice: DiceSource, purpose: str) -> Count:
    if method_of(core) == "pool":
        faces = tuple(dice.roll(pool_size(core, modifiers), 6, purpose))
        return Count(Throw(6, faces, tuple(range(len(faces)))), None, from_pool(faces))
    throw = core.throw(modifiers, dice, purpose)
    total = sum(throw.kept) + total_bonus(modifiers)
    return Count(throw, total, from_total(total))


def chance(core: Core, modifiers: Sequence[Modifier], wanted: int) -> Fraction:
    """Of at least this many successes."""
    if method_of(core) == "pool":
        size = pool_size(core, modifiers)
        return Fraction(sum(comb(size, hits) for hits in range(wanted, size + 1)), 2**size)
    bonus, chances = total_bonus(modifiers), core.chances(modifiers).items()
    return sum((p for kept, p in chances if from_total(sum(kept) + bonus) >= wanted), Fraction())
