"""Which items a seat may move, edit or use."""

from collections.abc import Callable

from campaign.content.rulebook import rulebook
from campaign.content.shelf import built_in
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import check_room
from campaign.creatures.sheets.models import PARTY, Creature
from campaign.creatures.statuses.conditions import why_unable
from campaign.table.models import Seat
from campaign.table.play import Play
from campaign.table.state.remembering import remembered
from campaign.table.state.rows import Rows
from rules.packs import DamageType


@remembered
def _piled(*piles: str) -> Rows[Item]:
    return Item.among(item.pk for pile in piles for item in Item.where(pile=pile))


def shared_items() -> Rows[Item]:
    return _piled(*Item.SHARED_PILES)


@remembered
def _within_reach(seat: Seat, bearers: Callable[[Seat], list[Creature]], *piles: str) -> Rows[Item]:
    carried = (item for creature in bearers(seat) for item in creature.gear)
    return Item.among(item.pk for item in (*_piled(*piles), *carried))


def movable_items(seat: Seat) -> Rows[Item]:
    return _within_reach(seat, access.controlled, *Item.SHARED_PILES)


def editable_items(seat: Seat) -> Rows[Item]:
    piles = Item.Pile.values if seat.is_gm else Item.SHARED_PILES
    return _within_reach(seat, access.controlled, *piles)


def usable_items(seat: Seat) -> Rows[Item]:
    return _within_reach(seat, access.commanded, Item.Pile.BAG)


def party_weapons(seat: Seat) -> list[Item]:
    carried = (item for creature in access.party(seat) for item in creature.gear)
    return Item.among(item.pk for item in (*shared_items(), *carried) if item.is_weapon)


def types_at_hand(seat: Seat) -> dict[str, DamageType]:
    return dict(rulebook().damage_types) if seat.is_gm else types_known_to_players()


def types_known_to_players() -> dict[str, DamageType]:
    """A type that the GM added is a secret until the party has something that deals it."""
    types = rulebook().damage_types
    if secret := types.keys() - built_in("damage_types").keys():
        party = access.on_sides(*PARTY).where(hidden=False)
        for item in (*shared_items(), *(it for each in party for it in each.gear)):
            secret -= {
                item.harm_type,
                item.extra_type,
                *(item.damage_types if item.is_weapon else ()),
            }
    return {key: each for key, each in types.items() if key not in secret}


def check_room_for_an_item(owner: Creature | None) -> None:
    check_room(len(owner.gear if owner else shared_items()))


def check_free_hands(play: Play, owner: Creature | None) -> None:
    """When the GM moves gear, that is bookkeeping and no creature's action."""
    if not play.seat.is_gm and (actor := owner or access.character_of(play.seat)):
        play.refuse_or_warn(why_unable(actor, "action", "errands"))
