"""Which items a seat may lay a hand on."""

from django.db.models import Q, QuerySet

from campaign.content.rulebook import rulebook
from campaign.content.shelf import built_in
from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import check_room
from campaign.creatures.sheets.models import Creature, Item
from campaign.creatures.statuses.conditions import why_unable
from campaign.table.loading import Loader, common, common_to_players
from campaign.table.models import Seat
from campaign.table.play import Play
from rules.packs import DamageType


def shared_items(seat: Seat) -> QuerySet[Item]:
    return _items(seat).filter(pile__in=Item.SHARED_PILES)


@common
def piled_items(seat: Seat) -> list[Item]:
    """For `Loader.load`."""
    return list(shared_items(seat))


def movable_items(seat: Seat) -> QuerySet[Item]:
    return _items(seat).filter(
        Q(pile__in=Item.SHARED_PILES) | Q(creature__in=access.controlled(seat))
    )


def editable_items(seat: Seat) -> QuerySet[Item]:
    loot = _items(seat).filter(pile=Item.Pile.LOOT)
    return movable_items(seat) | loot if seat.is_gm else movable_items(seat)


def usable_items(seat: Seat) -> QuerySet[Item]:
    return _items(seat).filter(Q(pile=Item.Pile.BAG) | Q(creature__in=access.commanded(seat)))


@common_to_players
def party_weapons(seat: Seat) -> list[Item]:
    held = Q(creature__in=access.party(seat)) | Q(pile__in=Item.SHARED_PILES)
    return [item for item in _items(seat).filter(held) if item.is_weapon]


def types_at_hand(loader: Loader) -> dict[str, DamageType]:
    """A type that the GM added is a secret until the party has a weapon of that type."""
    types = loader.load(rulebook).damage_types
    secret = set() if loader.seat.is_gm else types.keys() - built_in("damage_types").keys()
    if secret:
        secret -= {key for item in loader.load(party_weapons) for key in item.damage_types}
    return {key: each for key, each in types.items() if key not in secret}


def check_room_for_an_item(play: Play, owner: Creature | None) -> None:
    check_room(len(owner.gear) if owner else shared_items(play.seat).count())


def check_free_hands(play: Play, owner: Creature | None) -> None:
    """When the GM moves gear, that is bookkeeping and no creature's action."""
    if not play.seat.is_gm and (actor := owner or access.character_of(play.seat)):
        play.refuse_or_warn(why_unable(play.seat, play.load(rulebook), actor, "action", "errands"))


def _items(seat: Seat) -> QuerySet[Item]:
    return Item.objects.filter(campaign_id=seat.campaign_id, archived=False)
