"""An effect with a save: its difficulty, each target's share of the damage, and what to expect."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, product
from math import ceil, prod
from typing import Literal

from rules import dice
from rules.resistance import Tolerance, after_tolerance

BASE_DIFFICULTY = 8
MOST_TOTALS = 200  # Those of two damages are taken pair by pair, so their number must stay small.
PLAIN_DICE = re.compile(r"([0-9]{1,3})d([0-9]{1,3})( *[-+] *[0-9]+)?")
NUMBERED = re.compile(r"([^0-9]*)([0-9]{1,2})([^0-9]*)")
ORDINAL_ENDING = re.compile(r"^(st|nd|rd|th|er|re|eme|e)\b")

Share = Literal["full", "half", "none"]


def own_difficulty(modifier: int, training: int) -> int:
    """That of a caster's effects, for a d20."""
    return max(1, BASE_DIFFICULTY + training + modifier)


def share_of(*, saved: bool, half: bool) -> Share:
    return ("half" if half else "none") if saved else "full"


def shared_out(amounts: Sequence[int], share: Share) -> list[int]:
    """Of damage of several types, it is the total that is halved and rounded down."""
    if share == "half":
        halves = (total // 2 for total in accumulate(amounts, initial=0))
        return [after - before for before, after in pairwise(halves)]
    return [amount if share == "full" else 0 for amount in amounts]


def with_more_dice(formula: str, more: str, times: int) -> str:
    """As in 3d6 and twice 1d6, which make 5d6."""
    if not (formula and more and times):
        return formula
    first, second = PLAIN_DICE.fullmatch(formula), PLAIN_DICE.fullmatch(more)
    if first and second and first[2] == second[2] and not second[3]:
        return f"{int(first[1]) + times * int(second[1])}d{first[2]}{first[3] or ''}"
    return " + ".join([formula, *[more] * times])


def place_in_series(name: str) -> tuple[str, int] | None:
    """Of a folded name such as "level 2" or "2nd level": the rest of it, and its number."""
    found = NUMBERED.fullmatch(name)
    return found and (f"{found[1]}#{ORDINAL_ENDING.sub('', found[3])}", int(found[2]))


@lru_cache(maxsize=256)
def chances_of(formula: str) -> tuple[tuple[int, float], ...]:
    """Of each total. One below 0 counts as 0. Past `MOST_TOTALS`, neighbours count as one."""
    exact = dice.odds(dice.parse_stored(formula)).chances
    totals = [(max(0, total), float(chance)) for total, chance in exact]
    size = ceil(len(totals) / MOST_TOTALS)
    return tuple(_as_one(totals[at : at + size]) for at in range(0, len(totals), size))


def _as_one(totals: list[tuple[int, float]]) -> tuple[int, float]:
    """Their mean, with the chance of any of them."""
    whole = sum(chance for _total, chance in totals)
    mean = sum(total * chance for total, chance in totals) / whole if whole else totals[0][0]
    return round(mean), whole


@lru_cache(maxsize=1024)
def damage_chances(
    parts: tuple[tuple[str, Tolerance], ...], share: Share
) -> tuple[tuple[int, float], ...]:
    """Of each amount that one target takes. A part is a formula, and how the target feels it."""
    chances = defaultdict[int, float](float)
    for rolls in product(*(chances_of(formula) for formula, _how in parts)):
        amounts = shared_out([total for total, _chance in rolls], share)
        taken = sum(after_tolerance(it, how) for it, (_, how) in zip(amounts, parts, strict=True))
        chances[taken] += prod(chance for _total, chance in rolls)
    return tuple(chances.items())
