"""Purses on the sheets and beside the party's bag. One outside the party is the GM's to know."""

from collections.abc import Iterator
from typing import TypedDict

from django.http import HttpRequest

from campaign.creatures.money.coins import currency, example, words
from campaign.creatures.money.models import PartyPurse
from campaign.creatures.money.purses import Purse, sharers
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Face, face, named, sheet_parts
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.models import Facts, Seat
from campaign.table.panels import fragment, panel
from campaign.table.past.differences import differences_in, moved
from campaign.table.view import View, section


class Amount(TypedDict):
    money: int  # In the smallest coin.
    words: str


class Member(Face, Amount):
    has_a_share: bool


class Purses(TypedDict):
    party: Amount
    members: list[Member]  # For the GM alone.
    example: str  # Of how an amount is typed.


def amount_of(money: int) -> Amount:
    return {"money": money, "words": words(money)}


@section("purses")
def purses_section(view: View) -> Purses | None:
    """None at a table with no coins."""
    if not currency():
        return None
    members: list[Member] = [
        {**face(each), **amount_of(each.money), "has_a_share": each in sharers()}
        for each in (access.party(view.seat) if view.seat.is_gm else ())
    ]
    return {
        "party": amount_of(PartyPurse.current().money),
        "members": members,
        "example": example(),
    }


@sheet_parts.listen(47)
def _purse(view: View, creature: Creature) -> dict[str, Amount | None]:
    is_known = currency() and (view.seat.is_gm or creature.in_party)
    return {"purse": amount_of(creature.money) if is_known else None}


@fragment("purse", "creatures/money/purse.html", by=SEATED)
def purse_forms(view: View, request: HttpRequest) -> Facts:
    """The dialog that a purse's row opens. With no `id`, it is the party's."""
    seat, wanted = view.seat, request.GET.get("id", "")
    owner = next((each for each in access.controlled(seat) if str(each.pk) == wanted), None)
    if not currency() or (wanted and owner is None):
        return {}
    purse = owner or PartyPurse.current()
    return {
        "place": wanted or "party",
        "owner": wanted,
        "title": str(purse),
        "amount": words(purse.money),
        "example": example(),
        "friends": [named(each) for each in access.party(seat) if each is not owner],
        "sharers": [named(each) for each in sharers()],
    }


def _known_purses(seat: Seat) -> dict[Purse, int]:
    purses: list[Purse] = [*access.controlled(seat), PartyPurse.current()] if currency() else []
    return {each: each.money for each in purses}


@differences_in(_known_purses, order=17, covers={PartyPurse: None})
def purse_lines(before: dict[Purse, int], after: dict[Purse, int]) -> Iterator[str]:
    for purse, money in after.items():
        if before.get(purse, money) != money:
            yield moved(purse, words(before[purse]), words(money))


panel("purses", "creatures/money/gm.html", slot="stores", order=5, by=GM)
panel("party-purse", "creatures/money/party.html", slot="bag", order=14, by=PLAYERS)
