"""Food and water are items: one feeds one character for a day, from their sheet or the bag."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.reach import shared_items
from campaign.creatures.sheets.models import Creature
from campaign.table.state.remembering import remembered
from campaign.table.state.rows import Rows
from rules.privation import NEEDS, Need

KINDS: dict[Need, Item.Kind] = {"hunger": Item.Kind.FOOD, "thirst": Item.Kind.WATER}
STOCK_LABELS = {"hunger": _("Food"), "thirst": _("Water")}


@remembered
def needs_in_play() -> list[Need]:
    options = rulebook().options
    return [need for need in NEEDS if getattr(options, need)]


def in_the_bag() -> Rows[Item]:
    return shared_items().where(pile=Item.Pile.BAG)


def stacks(need: Need, owner: Creature | None) -> list[Item]:
    """Of food or of water. With no owner, those in the party's bag."""
    return [item for item in _of_kind(KINDS[need], owner) if item.is_at_hand]


@remembered
def _of_kind(kind: str, owner: Creature | None) -> list[Item]:
    return [item for item in (owner.gear if owner else in_the_bag()) if item.kind == kind]


def stacks_for(need: Need, creature: Creature) -> list[Item]:
    """Those that it eats from, in that order."""
    return stacks(need, creature) + stacks(need, None)


@remembered
def portions(need: Need, owner: Creature | None) -> int:
    return sum(item.quantity for item in stacks(need, owner))


def days_left(need: Need, party: Sequence[Creature]) -> int:
    """Until someone goes without. Nobody dips into another's own stock."""
    shared, owns = portions(need, None), sorted(portions(need, each) for each in party)
    # The bag tops up the poorest first.
    return min(((shared + sum(owns[:n])) // n for n in range(1, len(owns) + 1)), default=0)


def left_out(need: Need, party: Sequence[Creature]) -> list[Creature]:
    """Those whose next meal is not there, the bag going to whoever is due first."""
    by_urgency = sorted(party, key=lambda each: -getattr(each, need))
    return [each for each in by_urgency if not stacks(need, each)][portions(need, None) :]
