"""The coins in a typed line or a table's result, which become money and not items."""

import re
from collections.abc import Iterator

from campaign.creatures.money import coins
from campaign.table.play import Play
from rules.adventure.amounts import MONEY, NUMBERS
from rules.adventure.plain import folded

JOINS = re.compile(r"((?:, |; | (?:and|et|plus|\+|&) )+)")
ITS_FORMULA = re.compile(r"(?<=[0-9]) \([^()]{0,60}[0-9][dD][0-9%][^()]{0,60}\)")  # "7 (2d6) gp"
HOLDING = re.compile(
    r"\b(?:contenant|contient|containing|contains|holding|holds"
    r"|(?:bourse|sac|coffret|pouch|purse|bag|sack) (?:de|avec|of|with))\s"
)
A_PURSE = re.compile(r"(?:\w+ ){0,2}(?:bourse|sac|pouch|purse|bag|sack)\b")


def without_coins(play: Play, line: str) -> tuple[int, str]:
    """Their amount, and what else the line lists. In "Ruby, 50 gp", they are a value, and stay."""
    if not coins.currency():
        return 0, line
    money, kept = 0, ""
    parts = ["", *JOINS.split(line.removesuffix("."))]
    for join, part in zip(parts[::2], parts[1::2], strict=True):
        is_a_value = join == ", " and kept and not kept[0].isdigit()
        amount, rest = ("", part) if is_a_value else next(_readings(part), ("", part))
        money += coins.rolled(play, amount, "items") if amount else 0
        kept += (join if kept else "") + rest if rest else ""
    return (money, kept) if money or kept != line.removesuffix(".") else (0, line)


def _readings(part: str) -> Iterator[tuple[str, str]]:
    """An amount, and what is left of the part: nothing of a mere purse."""
    text, currency = folded(ITS_FORMULA.sub("", part)), coins.currency()
    first, _space, rest = text.partition(" ")
    if currency.can_make(whole := f"{NUMBERS.get(first, first)} {rest}"):
        yield whole, ""
    elif (holder := HOLDING.search(text)) and (held := MONEY.match(text, holder.end())):
        is_a_purse = A_PURSE.match(text) and held.end() == len(text)
        yield from ((it, "" if is_a_purse else part) for it, _rest in _readings(held[0]))
