"""A saved roll for one sheet: its dice with advantage and a bonus, its bands, and their odds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.dice import Formula, Odds
from rules.dice.edge import with_edge
from rules.dice.notation import write
from rules.dice.tree import Number, Operation
from rules.packs.rolls import SHARES, Band, RollSpec


@dataclass(frozen=True)
class Span:
    """The totals of a band, both ends included. None is no end. It may hold no total at all."""

    band: Band
    low: int | None
    high: int | None

    def holds(self, total: int) -> bool:
        return (self.low is None or total >= self.low) and (self.high is None or total <= self.high)


@dataclass(frozen=True)
class Banded:
    formula: Formula
    value: int | None  # What the shares are of, with the bonus.
    spans: tuple[Span, ...]

    def span_of(self, total: int) -> Span | None:
        return next((each for each in self.spans if each.holds(total)), None)

    def chances(self, odds: Odds) -> list[Fraction]:
        """Of each band, from the odds of the formula."""
        return [
            sum((chance for total, chance in odds.chances if span.holds(total)), Fraction())
            for span in self.spans
        ]


def banded(
    roll: RollSpec, formula: Formula, value: int | None, bonus: int = 0, edge: int = 0
) -> Banded:
    """A bonus always helps: it raises the value if there is one, and else moves the total."""
    better = -1 if roll.low_is_best or value is not None else 1
    root = with_edge(formula.root, edge * better)
    if value is not None:
        value += bonus
    elif bonus:
        sign = "+" if bonus * better > 0 else "-"
        root = Operation(sign, (root, Number(abs(bonus), str(abs(bonus)))))
    return Banded(replace(formula, root=root, text=write(root)), value, spans_of(roll.bands, value))


def spans_of(bands: Sequence[Band], value: int | None) -> tuple[Span, ...]:
    """Shares are rounded down. A total that two bands could claim goes to the first."""
    spans: list[Span] = []
    low: int | None = None
    for band in bands:
        high = math.floor((value or 0) * SHARES[band.share]) if band.share else band.up_to
        spans.append(Span(band, low, high))
        if high is not None:
            low = high + 1 if low is None else max(low, high + 1)
    return tuple(spans)
