"""A purse is any row with `money`: a creature, the party's purse or a loot."""

from collections.abc import Sequence
from typing import Protocol, cast

from django.utils.translation import gettext

from campaign.creatures.money.cards import money_split
from campaign.creatures.money.coins import words, words_in_each_language
from campaign.creatures.money.models import PartyPurse
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature, Side
from campaign.table.models import GameRow
from campaign.table.play import EVERYONE, Play
from campaign.table.refusals import RefusalError
from rules.money import even_split
from rules.packs.coins import MOST_MONEY


class Purse(Protocol):
    @property
    def money(self) -> int: ...


def gain(play: Play, purse: Purse, amount: int) -> None:
    if purse.money + amount > MOST_MONEY:
        raise RefusalError(gettext("A purse holds at most %(most)s.") % {"most": words(MOST_MONEY)})
    play.change(cast(GameRow, purse), money=purse.money + amount)


def pay(play: Play, purse: Purse, amount: int) -> int:
    """Gives what was really paid. Too little stops a player; the GM is warned, and takes it all."""
    paid = min(amount, purse.money)
    if paid < amount:
        figures = {"who": purse, "has": words(paid), "lacks": words(amount - paid)}
        play.refuse_or_warn(gettext("%(who)s has only %(has)s: %(lacks)s short.") % figures)
    play.change(cast(GameRow, purse), money=purse.money - paid)
    return paid


def sharers() -> list[Creature]:
    """The heroes who are present. A companion has no share."""
    return access.on_sides(Side.HERO).where(hidden=False, absent=False, dead=False)


def share_out(play: Play, amount: int, among: Sequence[Creature], by: str | None = None) -> None:
    """The amount has already left its purse, if it came from one."""
    share, rest = even_split(amount, len(among))
    for each in among:
        gain(play, each, share)
    gain(play, PartyPurse.current(), rest)
    told = money_split(
        by=by,
        amount=words_in_each_language(amount),
        names=[each.name for each in among] if share else [],
        share=words_in_each_language(share),
        rest=words_in_each_language(rest) if rest else None,
    )
    play.tell(told, EVERYONE)
