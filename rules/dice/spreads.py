"""Distributions as whole-number weights, and the budget that their arithmetic is paid from."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from rules.dice.limits import too_heavy
from rules.dice.tree import Value

# Work is estimated, in units of about half a microsecond. A clock would make a refusal
# depend on the server's load.
WORK_ALLOWED = 450_000
# Stands for "no bound" in ordinary arithmetic, far beyond what a total may be.
ENDLESS: int = 10**40
_BEYOND_ANY_TOTAL = 10**20

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")


class Budget:
    """Each step pays before it runs, so a heavy one is never started."""

    def __init__(self) -> None:
        self.spent = 0.0

    def spend(self, work: float) -> None:
        self.spent += work
        if self.spent > WORK_ALLOWED:
            raise too_heavy()

    def write_off(self, spent_before: float) -> None:
        """After a refusal, lighter formulas that share it keep half of what was left."""
        self.spent = (spent_before + WORK_ALLOWED) / 2


@dataclass(frozen=True)
class Spread:
    """What a node can come to. `low` and `high` also cover a tail cut from `weights`."""

    weights: dict[Value, int]
    low: Value
    high: Value
    exact: bool = True


def spread(weights: dict[Value, int], beyond: Iterable[Value] = (), exact: bool = True) -> Spread:
    """`beyond` are outcomes that can happen, but may have been cut from the weights."""
    reach = [*weights, *map(_saturate, beyond)]
    return Spread(weights, min(reach), max(reach), exact)


def _saturate(value: Value) -> Value:
    if -_BEYOND_ANY_TOTAL < value < _BEYOND_ANY_TOTAL:
        return value
    return ENDLESS if value > 0 else -ENDLESS


def bits(weights: dict[A, int]) -> int:
    return sum(weights.values()).bit_length()


def convert(
    weights: dict[A, int], function: Callable[[A], B], budget: Budget, cost: float = 1.5
) -> dict[B, int]:
    budget.spend(len(weights) * cost)
    result: dict[B, int] = defaultdict(int)
    for value, weight in weights.items():
        result[function(value)] += weight
    return dict(result)


def combine(
    left: dict[A, int],
    right: dict[B, int],
    function: Callable[[A, B], C],
    budget: Budget,
    cost: float = 0.3,
) -> dict[C, int]:
    """The weights of `function` over two independent rolls; one call of it takes `cost`."""
    budget.spend(5 + len(left) * len(right) * (cost + _product_cost(bits(left), bits(right))))
    result: dict[C, int] = defaultdict(int)
    for first, first_weight in left.items():
        for second, second_weight in right.items():
            result[function(first, second)] += first_weight * second_weight
    return dict(result)


def _product_cost(left_bits: int, right_bits: int) -> float:
    return (left_bits + right_bits) / 5_000 + left_bits * right_bits / 400_000


def mix(cases: Sequence[tuple[Value, dict[Value, int]]], budget: Budget) -> dict[Value, int]:
    """One of several rolls happens, each in proportion to the number that comes with it."""
    shares = [(Fraction(odds, sum(weights.values())), weights) for odds, weights in cases if odds]
    scale = math.lcm(*(share.denominator for share, _ in shares))
    result: dict[Value, int] = defaultdict(int)
    for share, weights in shares:
        factor = share.numerator * (scale // share.denominator)
        each = 0.3 + _product_cost(factor.bit_length(), bits(weights))
        budget.spend(10 + (len(weights) + 10) * each)
        for value, weight in weights.items():
            result[value] += weight * factor
    return dict(result)


def repeat(weights: dict[Value, int], times: int, budget: Budget) -> dict[Value, int]:
    """The sum of `times` such rolls, whose outcomes are whole numbers.

    That is a power of a polynomial. With its coefficients packed side by side in one integer,
    Python's own multiplication does the work, many times faster than a loop.
    """
    if times < 2:
        return weights if times else {0: 1}
    lowest, highest = int(min(weights)), int(max(weights))
    width = math.ceil(math.log2(sum(weights.values())) * times / 8) + 1  # bytes per coefficient
    size = (highest - lowest) * times + 1
    budget.spend(10 + size + (size * width) ** 1.585 / 1_800)
    packed = b"".join(
        weights.get(v, 0).to_bytes(width, "little") for v in range(lowest, highest + 1)
    )
    power = (int.from_bytes(packed, "little") ** times).to_bytes(size * width, "little")
    return {
        lowest * times + index: weight
        for index in range(size)
        if (weight := int.from_bytes(power[index * width : (index + 1) * width], "little"))
    }
