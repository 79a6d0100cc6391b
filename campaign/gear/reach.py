"""Which items a seat may lay a hand on."""

from django.db.models import Q, QuerySet

from campaign.characters import access
from campaign.characters.models import Item
from campaign.table.models import Seat

SHARED_PILES = (Item.Pile.BAG, Item.Pile.GROUND)


def shared_items(seat: Seat) -> QuerySet[Item]:
    return _items(seat).filter(pile__in=SHARED_PILES)


def movable_items(seat: Seat) -> QuerySet[Item]:
    return _items(seat).filter(Q(pile__in=SHARED_PILES) | Q(creature__in=access.controlled(seat)))


def editable_items(seat: Seat) -> QuerySet[Item]:
    loot = _items(seat).filter(pile=Item.Pile.LOOT)
    return movable_items(seat) | loot if seat.is_gm else movable_items(seat)


def usable_items(seat: Seat) -> QuerySet[Item]:
    return _items(seat).filter(Q(pile=Item.Pile.BAG) | Q(creature__in=access.commanded(seat)))


def _items(seat: Seat) -> QuerySet[Item]:
    return Item.objects.filter(campaign_id=seat.campaign_id, archived=False)
