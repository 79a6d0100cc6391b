"""Food and water are items: one feeds one character for a day, from their sheet or the bag."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import Rulebook
from campaign.creatures.gear.reach import shared_items
from campaign.creatures.sheets.models import Creature, Item
from campaign.creatures.timers.dues import Moment
from rules.privation import NEEDS, Need

KINDS: dict[Need, Item.Kind] = {"hunger": Item.Kind.FOOD, "thirst": Item.Kind.WATER}
STOCK_LABELS = {"hunger": _("Food"), "thirst": _("Water")}


def needs_of(book: Rulebook) -> list[Need]:
    return [need for need in NEEDS if getattr(book.options, need)]


def in_the_bag(moment: Moment) -> list[Item]:
    return [item for item in shared_items() if item.pile == Item.Pile.BAG]


@dataclass(frozen=True)
class Stock:
    need: Need
    moment: Moment

    def own(self, creature: Creature) -> list[Item]:
        return self._among(creature.gear)

    @property
    def shared(self) -> list[Item]:
        return self._among(in_the_bag(self.moment))

    def next_for(self, creature: Creature) -> Item | None:
        return next(iter([*self.own(creature), *self.shared]), None)

    @property
    def total(self) -> int:
        return portions(self.shared) + sum(portions(self.own(each)) for each in self.moment.party)

    @property
    def days(self) -> int:
        """Until someone goes without. Nobody dips into another's own stock."""
        shared, owns = (
            portions(self.shared),
            sorted(portions(self.own(c)) for c in self.moment.party),
        )
        # The bag tops up the poorest first.
        return min(((shared + sum(owns[:n])) // n for n in range(1, len(owns) + 1)), default=0)

    def left_out(self) -> list[Creature]:
        """Those whose next meal is not there, the bag going to whoever is due first."""
        by_urgency = sorted(self.moment.party, key=lambda each: -getattr(each, self.need))
        return [each for each in by_urgency if not self.own(each)][portions(self.shared) :]

    def _among(self, items: Sequence[Item]) -> list[Item]:
        return [item for item in items if item.kind == KINDS[self.need] and item.is_at_hand]


def portions(items: Sequence[Item]) -> int:
    return sum(item.quantity for item in items)
