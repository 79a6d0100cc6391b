"""Coins, and amounts of money."""

from typing import Annotated

from pydantic import Field

from rules.packs.base import Abbreviation, Entry, Name

MOST_MONEY = 999_999_999

# A purse or a price: a count of the smallest coin.
Money = Annotated[int, Field(ge=0, le=MOST_MONEY)]


class Coin(Entry):
    name: Name
    short: Abbreviation
    value: Annotated[int, Field(ge=1, le=1_000_000)] = 1  # In the smallest coin.
    shown: bool = True  # False for one that is only accepted, such as electrum.
