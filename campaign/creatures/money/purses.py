"""A purse is any row with `money`: a creature, the party's purse or a loot."""

from typing import Any

from django.utils.translation import gettext

from campaign.creatures.money.coins import words
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from rules.packs.coins import MOST_MONEY

Purse = Any


def gain(play: Play, purse: Purse, amount: int) -> None:
    if purse.money + amount > MOST_MONEY:
        raise RefusalError(gettext("A purse holds at most %(most)s.") % {"most": words(MOST_MONEY)})
    play.change(purse, money=purse.money + amount)


def pay(play: Play, purse: Purse, amount: int) -> int:
    """Gives what was really paid. Too little stops a player; the GM is warned, and takes it all."""
    paid = min(amount, purse.money)
    if paid < amount:
        figures = {"who": purse, "has": words(paid), "lacks": words(amount - paid)}
        play.refuse_or_warn(gettext("%(who)s has only %(has)s: %(lacks)s short.") % figures)
    play.change(purse, money=purse.money - paid)
    return paid
