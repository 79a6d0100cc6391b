"""What each seat sees of the loot: players, only what the GM has opened."""

from typing import NotRequired, TypedDict

from django.utils.translation import gettext, ngettext

from campaign.creatures.gear.summaries import ItemSummary, item_summary
from campaign.creatures.money.coins import words
from campaign.creatures.money.panels import Amount, amount_of, purse_lines
from campaign.creatures.money.purses import Purse
from campaign.creatures.sheets import access
from campaign.creatures.sheets.panels import Face, Named, face
from campaign.table.actions import GM, PLAYERS
from campaign.table.models import Seat
from campaign.table.panels import panel
from campaign.table.past.differences import differences_in
from campaign.table.view import View, section
from combat.loot.actions import hoards, purse_of, why_not_looting
from combat.loot.bodies import bodies
from combat.loot.models import PARTY, UNNAMED, Find, Loot
from rules.loot import Picks


class Share(TypedDict):
    creature: str  # Empty for the party's.
    name: str
    left: Picks | None  # None until it is rolled.
    words: str


class FindView(TypedDict):
    id: str
    item: ItemSummary | dict[str, str | int]  # Once it is taken, only its name and count.
    taker: str
    taker_id: str | None


class LootView(Named):
    alias: NotRequired[str]  # For the GM: what players read instead, if its body is hidden.
    obstacle: str  # What keeps the character on a player's screen from looting.
    open: bool
    shares: list[Share]
    is_free: bool
    has_rest: bool
    coins: Amount | None
    on_the_body: NotRequired[str]  # For the GM: the coins that showing it will add.
    finds: list[FindView]


@section("loot")
def loot_section(view: View) -> list[LootView]:
    return [_loot(view, each) for each in hoards(view.seat)]


def _loot(view: View, loot: Loot) -> LootView:
    seat, body = view.seat, loot.namesake
    is_secret = body and (body.hidden or body.pk in access.out_of_sight(seat))
    shown: LootView = {
        "id": str(loot.pk),
        "name": str(UNNAMED if is_secret and not seat.is_gm else loot),
        "obstacle": "",
        "open": loot.is_open,
        "shares": _shares(view, loot) if loot.is_open else [],
        "is_free": loot.is_free,
        "has_rest": bool(loot.rest or loot.money),
        "coins": amount_of(loot.money) if loot.money else None,
        "finds": [_find(view, find) for find in loot.contents],
    }
    if seat.is_gm:
        purse = 0 if loot.is_open else purse_of(loot.body)
        alias = str(UNNAMED) if is_secret else ""
        return shown | {"alias": alias, "on_the_body": words(purse) if purse else ""}
    if creature := access.character_of(seat):
        return shown | {"obstacle": why_not_looting(creature)}
    return shown | {"obstacle": gettext("Choose a character first.")}


def _find(view: View, find: Find) -> FindView:
    item, taker = find.item, find.taker
    return {
        "id": str(find.pk),
        "item": {"name": item.name, "quantity": find.quantity or 1}
        if taker
        else item_summary(view, item),
        "taker": taker.name if taker else "",
        "taker_id": find.stored("taker_id"),
    }


def _shares(view: View, loot: Loot) -> list[Share]:
    """The party's, or those of the characters on this screen."""
    if not loot.per_character:
        return [_share(loot, PARTY, "")]
    seat = view.seat
    owners = access.heroes(seat) if seat.is_gm else filter(None, [access.character_of(seat)])
    return [
        _share(loot, str(each.pk), each.name)
        for each in owners
        if str(each.pk) in loot.picks or not (each.absent or each.dead)
    ]


def _share(loot: Loot, share: str, name: str) -> Share:
    left = loot.picks_left(share)
    if left is None or left == "all":
        said = gettext("Take everything") if left else ""
    elif left:
        said = ngettext("%d pick left", "%d picks left", left) % left
    else:
        said = gettext("No picks are left.")
    return {"creature": "" if share == PARTY else share, "name": name, "left": left, "words": said}


@section("bodies", page_only=True)
def bodies_section(view: View) -> list[Face]:
    return [face(each) for each in bodies()] if view.seat.is_gm else []


def _coins_seen(seat: Seat) -> dict[Purse, int]:
    return {each: each.money for each in hoards(seat) if seat.is_gm or not each.namesake}


differences_in(_coins_seen, order=33, covers={})(purse_lines)
panel(
    "loot",
    "combat/loot/gm.html",
    slot="hoards",
    order=10,
    by=GM,
    values=lambda view: {"is_free": view["rules"]["looting"] == "free"},
)
panel("draw-loot", "combat/loot/draw.html", slot="hoards", order=11, by=GM)
panel("my-loot", "combat/loot/player.html", slot="play", order=25, by=PLAYERS)
