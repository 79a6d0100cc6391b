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
from campaign.table.state.remembering import remembered
from rules.effects import place_in_series


class Slot(NamedTuple):
    resource: Resource
    steps: int  # How much higher it is than the one that the item names.


class Paid(NamedTuple):
    spent: Spent | None = None
    steps: int = 0


@remembered
def slots_for(user: Creature, item: Item) -> list[Slot]:
    """All that could pay for it, the lowest first, however little is left of them."""
    return [each for each in _series(user, item) if each.steps >= 0]


@remembered
def _series(user: Creature, item: Item) -> list[Slot]:
    """The lower ones too."""
    if not item.cost:
        return []
    own = resource_named(user, item.cost)
    slots, wanted = ([Slot(own, 0)], _places(own)) if own else ([], _places_of([item.cost]))
    for other in user.resources if wanted else ():
        places = _places(other).items()
        if steps := next((at - wanted[series] for series, at in places if series in wanted), 0):
            slots.append(Slot(other, steps))
    return sorted(slots, key=lambda slot: slot.steps)


def _places(resource: Resource) -> dict[str, int]:
    return _places_of([*resource.other_names, resource.name])


def _places_of(names: list[str]) -> dict[str, int]:
    return dict(filter(None, (place_in_series(folded(name)) for name in names)))


def usable_slot(user: Creature, item: Item) -> Slot | None:
    """The lowest of which enough is left."""
    return next((it for it in slots_for(user, item) if it.resource.left >= item.cost_amount), None)


def why_unpaid(user: Creature, item: Item) -> str:
    """Why nothing can pay for it. It is free on a sheet that keeps no resource of its series."""
    series = _series(user, item)
    if not series or any(it.steps >= 0 and it.resource.left >= item.cost_amount for it in series):
        return ""
    if lowest := next((each for each in series if each.steps >= 0), None):
        return why_cannot_pay(user, lowest.resource.name, item.cost_amount)
    return gettext("%(who)s has no slot as high as: %(name)s.") % {"who": user, "name": item.cost}


def pay_for(play: Play, user: Creature, item: Item, slot: str = "") -> Paid:
    """With the resource named `slot`, or else the lowest: a higher one is never spent unasked."""
    slots = slots_for(user, item)
    if not slots:
        play.refuse_or_warn(why_unpaid(user, item))
        return Paid()
    wanted = resource_named(user, slot) if slot else slots[0].resource
    chosen = next((each for each in slots if each.resource == wanted), None)
    if chosen is None:
        cause = gettext("“%(slot)s” cannot pay for %(what)s.") % {"slot": slot, "what": item}
        raise RefusalError(cause, field="slot")
    return Paid(spend(play, user, chosen.resource.name, item.cost_amount), chosen.steps)
