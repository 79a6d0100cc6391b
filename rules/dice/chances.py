"""The exact odds of a formula, or a quick refusal where they would hold up the server."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce

from rules.dice import arithmetic, limits
from rules.dice.checks import check_ends
from rules.dice.pool_odds import pool_spread
from rules.dice.spreads import ENDLESS, Budget, Spread, bits, combine, convert, mix, spread
from rules.dice.tree import Dice, Formula, Group, Labelled, Name, Node, Number, Sides, Value


@dataclass(frozen=True)
class Odds:
    minimum: int
    maximum: int | None  # None when explosions leave it unbounded
    mean: Fraction
    chances: tuple[tuple[int, Fraction], ...]
    exact: bool  # False when an endless explosion was cut at a negligible tail
    has_minimum: bool = True  # False for `10 - 1d6!`: `minimum` is then the lowest of `chances`

    def at_least(self, total: int) -> Fraction:
        return sum((chance for value, chance in self.chances if value >= total), Fraction(0))


def odds(formula: Formula, budget: Budget | None = None) -> Odds:
    """Several formulas may share one budget."""
    budget = budget or Budget()
    result = _spread(formula.root, budget)
    length = bits(result.weights)
    # Reducing each fraction, then adding them up once in `at_least`.
    budget.spend(len(result.weights) * (6 + length / 50 + length**2 / 50_000))
    weights = sorted((int(value), weight) for value, weight in result.weights.items())
    whole = sum(result.weights.values())
    has_minimum = result.low > -ENDLESS
    return Odds(
        minimum=int(result.low) if has_minimum else weights[0][0],
        maximum=int(result.high) if result.high < ENDLESS else None,
        mean=Fraction(sum(value * weight for value, weight in weights), whole),
        chances=tuple((value, Fraction(weight, whole)) for value, weight in weights),
        exact=result.exact,
        has_minimum=has_minimum,
    )


def _spread(node: Node, budget: Budget) -> Spread:
    if isinstance(node, Number | Name):
        return spread({node.value: 1})
    if isinstance(node, Labelled):
        return _spread(node.operand, budget)
    if isinstance(node, Dice | Group):
        result = _dice(node, budget) if isinstance(node, Dice) else _group(node, budget)
        limits.check_size(min(result.weights))
        limits.check_size(max(result.weights))
        return result
    parts = [_spread(operand, budget) for operand in node.operands]
    if len(parts) == 1:
        return _unary(node.operator, parts[0], budget)
    return reduce(partial(_binary, node.operator, budget=budget), parts)


def _slowness(*parts: Spread) -> int:
    """Fractions are much slower than whole numbers, to work with and to use as keys."""
    return 8 if any(isinstance(v, Fraction) for part in parts for v in part.weights) else 1


def _unary(name: str, part: Spread, budget: Budget) -> Spread:
    weights = convert(part.weights, partial(arithmetic.apply, name), budget, 1.5 * _slowness(part))
    return spread(weights, map(arithmetic.OPERATORS[name], (part.low, part.high)), part.exact)


def _binary(name: str, left: Spread, right: Spread, budget: Budget) -> Spread:
    cost = (12 if name in "/%" else 1.5 if name in "*^" else 0.7) * _slowness(left, right)
    weights = combine(left.weights, right.weights, partial(arithmetic.apply, name), budget, cost)
    corners = [
        arithmetic.OPERATORS[name](first, second)
        for first in (left.low, left.high)
        for second in (right.low, right.high)
        if name != "%"  # a remainder owes nothing to the extremes
    ]
    return spread(weights, corners, left.exact and right.exact)


def _group(group: Group, budget: Budget) -> Spread:
    tally, parts = group.tally, [_spread(operand, budget) for operand in group.operands]

    def add(values: tuple[Value, ...], value: Value) -> tuple[Value, ...]:
        ranked = sorted((*values, value))
        if tally.selections[0].kind in ("kh", "kl"):  # what is out now will never come back in
            ranked = [ranked[rank] for rank in tally.window(len(ranked))]
        return tuple(ranked)

    cost = (5 + len(parts) / 2) * _slowness(*parts)
    if tally.selections:
        hands: dict[tuple[Value, ...], int] = {(): 1}
        for part in parts:
            hands = combine(hands, part.weights, add, budget, cost / 2)
        weights = convert(hands, tally.total, budget, cost)
    else:
        weights = {0: 1}
        for part in parts:
            weights = combine(
                weights, part.weights, lambda a, b: a + tally.score(b), budget, cost / 3
            )
    ends = [tally.total([part.low for part in parts]), tally.total([part.high for part in parts])]
    return spread(weights, ends, all(part.exact for part in parts))


def _dice(dice: Dice, budget: Budget) -> Spread:
    counts = _computed(dice.count, budget) if isinstance(dice.count, Node) else {dice.count: 1}
    kinds: dict[Sides, int]
    if isinstance(dice.sides, Node):
        kinds = {limits.check_sides(n): w for n, w in _computed(dice.sides, budget).items()}
    else:
        kinds = {dice.sides: 1}
    budget.spend(len(counts) * len(kinds) * 50)
    cases = []
    for sides, sides_weight in kinds.items():
        check_ends(dice, sides)
        for count, count_weight in counts.items():
            pool = pool_spread(limits.check_count(count), sides, dice.modifiers, budget)
            cases.append((count_weight * sides_weight, pool))
    if len(cases) == 1:
        return cases[0][1]
    return spread(
        mix([(weight, pool.weights) for weight, pool in cases], budget),
        [end for _, pool in cases for end in (pool.low, pool.high)],
        all(pool.exact for _, pool in cases),
    )


def _computed(node: Node, budget: Budget) -> dict[int, int]:
    result = _spread(node, budget)
    if not result.exact:
        raise limits.too_heavy()  # a die of endless sides, or endless dice
    return convert(result.weights, int, budget)
