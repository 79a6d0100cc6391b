"""What an item spends. Resources whose names differ only by a number are slots of rising level."""

from typing import NamedTuple

from django.utils.translation import gettext

from campaign.creatures.gear.models import Item
from campaign.creatures.resources.models import Resource
from campaign.creatures.resources.spending import Spent, resource_named, spend, why_cannot_pay
from campaign.creatures.sheets.models import Creature
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded
from rules.effects import place_in_series


class Slot(NamedTuple):
    resource: Resource
    steps: int  # How much higher it is than the one that the item names.


class Paid(NamedTuple):
    spent: Spent | None = None
    steps: int = 0


def slots_for(user: Creature, item: Item) -> list[Slot]:
    """All that could pay for it, the lowest first, however little is left of them."""
    if not item.cost:
        return []
    own = resource_named(user, item.cost)
    slots = [Slot(own, 0)] if own else []
    names = [own.name, *own.other_names] if own else [item.cost]
    series = dict(filter(None, (place_in_series(folded(name)) for name in reversed(names))))
    for other in user.resources if series else ():
        places = filter(
            None, (place_in_series(folded(it)) for it in (other.name, *other.other_names))
        )
        steps = next((number - series[stem] for stem, number in places if stem in series), 0)
        if steps > 0 and other != own:
            slots.append(Slot(other, steps))
    return sorted(slots, key=lambda slot: slot.steps)


def usable_slot(user: Creature, item: Item) -> Slot | None:
    """The lowest of which enough is left."""
    return next((it for it in slots_for(user, item) if it.resource.left >= item.cost_amount), None)


def why_unpaid(user: Creature, item: Item) -> str:
    """Why nothing can pay for it, not even a higher slot."""
    slots = slots_for(user, item)
    if not slots or any(each.resource.left >= item.cost_amount for each in slots):
        return ""
    return why_cannot_pay(user, slots[0].resource.name, item.cost_amount)


def pay_for(play: Play, user: Creature, item: Item, slot: str = "") -> Paid:
    """With the resource named `slot`, or else the lowest: a higher one is never spent unasked."""
    slots = slots_for(user, item)
    if not slots:
        return Paid()
    wanted = resource_named(user, slot) if slot else slots[0].resource
    chosen = next((each for each in slots if each.resource == wanted), None)
    if chosen is None:
        cause = gettext("“%(slot)s” cannot pay for %(what)s.") % {"slot": slot, "what": item}
        raise RefusalError(cause, field="slot")
    return Paid(spend(play, user, chosen.resource.name, item.cost_amount), chosen.steps)
