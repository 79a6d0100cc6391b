"""The weights of a table's rows: from its ranges and its die, or from a column of weights."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import lcm

from django.utils.translation import gettext as _

from campaign.content.files.errors import UnreadableError, listed, quoted
from campaign.library.importers.ranges import Span
from rules import dice
from rules.packs.tables import MAX_WEIGHT

USUAL_DICE = (4, 6, 8, 10, 12, 20, 100)
DIGIT_DICE = ("44", "66", "88", "666")  # One die for each digit.
MOST_TOTALS = 1000
LONGEST_FORMULA = 30


@dataclass(frozen=True)
class Die:
    name: str
    low: int
    high: int
    ways: Mapping[int, int] | None = None  # To each total, unless each has one.

    def weight(self, span: Span) -> int:
        if self.ways is None:
            return span.high - span.low + 1
        return sum(ways for total, ways in self.ways.items() if span.low <= total <= span.high)

    def closed(self, span: Span) -> Span:
        """An open end goes as far as the die does."""
        low = min(span.low, self.low) if span.open_below else span.low
        return Span(low, max(span.high, self.high) if span.open_above else span.high)

    @property
    def is_even(self) -> bool:
        return len(set((self.ways or {}).values())) <= 1


def die_of(formula: str) -> Die | None:
    """None for what is no formula, or one whose odds cannot be had."""
    return _die(formula.strip().lower()) if len(formula) <= LONGEST_FORMULA else None


@lru_cache(maxsize=256)
def _die(formula: str) -> Die | None:
    if plain := re.fullmatch("1?d([0-9]{1,9}|%)", formula):
        return Die(formula, 1, int(plain[1].replace("%", "100")))
    try:
        chances = dice.odds(dice.parse_stored(formula)).chances
    except dice.DiceError:
        return None
    if not 1 < len(chances) <= MOST_TOTALS:
        return None
    whole = min(lcm(*(chance.denominator for _total, chance in chances)), MAX_WEIGHT // 2)
    ways = {total: max(1, round(chance * whole)) for total, chance in chances}
    return Die(formula, min(ways), max(ways), ways)


def digit_die(spans: Sequence[Span]) -> Die | None:
    """A d66 or the like, if the ranges go from its first face to its last and keep to them."""
    ends = {end for span in spans for end in (span.low, span.high)}
    if (name := str(max(ends))) not in DIGIT_DICE:
        return None
    digits = product("12345678"[: int(name[0])], repeat=len(name))
    ways = {int("".join(each)): 1 for each in digits}
    fits = min(ends) == min(ways) and ends <= ways.keys()
    return Die(f"d{name}", min(ways), max(ways), ways) if fits else None


def weights_of(spans: Sequence[Span], die: Die | None) -> tuple[list[int], list[str]]:
    """One for each range, and remarks on what was odd."""
    stated, die = die, _die_for(spans, die)
    closed = [die.closed(span) for span in spans]
    weights = [die.weight(span) for span in closed]
    remarks = []
    if not die.is_even:
        remarks.append(_("The weights follow the odds of %s.") % die.name)
    if not stated and (die.low, die.high) in ((2, 12), (3, 18), (2, 20)):
        cause = _("Each number is as likely as any other. If it takes %s, put that above them.")
        remarks.append(cause % f"{die.low}d{die.high // die.low}")
    if not stated and any(span.open_above or span.open_below for span in spans):
        remarks.append(_("No die is named: open ranges stop at %s.") % listed([die.low, die.high]))
    gaps, overlaps = _gaps_and_overlaps(closed, die)
    if gaps:
        remarks.append(_("No row has %s: those numbers never come up.") % listed(gaps))
    if overlaps:
        remarks.append(_("Several rows have %s: each keeps its whole range.") % listed(overlaps))
    if beyond := [span for span in closed if span.low < die.low or span.high > die.high]:
        cause = _("%(die)s does not cover %(ranges)s: those rows can come up all the same.")
        remarks.append(cause % {"die": quoted(die.name), "ranges": listed(beyond)})
    return [max(1, weight) for weight in weights], remarks


def _die_for(spans: Sequence[Span], stated: Die | None) -> Die:
    digits = digit_die(spans)
    if digits and (stated is None or (stated.ways is None and stated.high == digits.high)):
        return digits
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    if stated and stated.ways is None and (low, high) == (0, stated.high - 1):
        return Die(stated.name, low, high)  # Read from 00 to 99.
    if stated:
        return stated
    if any(span.open_above for span in spans):
        high = next((sides for sides in USUAL_DICE if sides >= high), high)
    return Die("", min(low, 1) if any(span.open_below for span in spans) else low, high)


def _gaps_and_overlaps(spans: Iterable[Span], die: Die) -> tuple[list[Span], list[Span]]:
    gaps, overlaps = [], []
    reached = None
    for span in sorted(spans, key=lambda each: each.low):
        gaps.append(Span(die.low if reached is None else reached + 1, span.low - 1))
        if reached is not None and span.low <= reached:
            overlaps.append(Span(span.low, min(reached, span.high)))
        reached = span.high if reached is None else max(reached, span.high)
    gaps.append(Span((reached or 0) + 1, die.high))
    return [gap for gap in gaps if die.weight(gap) > 0], list(dict.fromkeys(overlaps))


def weight_of(cell: str) -> Fraction:
    """An empty cell weighs 1."""
    written = "".join(cell.split()).removesuffix("%").lstrip("x×") or "1"
    if re.fullmatch("[1-9][0-9]{0,2}[.,][0-9]{3}", written):
        cause = _("In “%s”, the sign may mark thousands or decimals. Write it another way.")
        raise UnreadableError(cause % cell)
    if not re.fullmatch("[0-9]{1,9}(?:[.,][0-9]{1,20})?", written):
        raise UnreadableError(_("“%s” is not a weight, such as 3 or 2.5.") % quoted(cell))
    weight = Fraction(written.replace(",", "."))
    return max(round(weight, 4), Fraction(1, 10_000)) if weight else weight


def in_whole_numbers(weights: Sequence[Fraction]) -> list[int]:
    """In the same proportions."""
    scale = lcm(*(weight.denominator for weight in weights))
    return [int(weight * scale) for weight in weights]
