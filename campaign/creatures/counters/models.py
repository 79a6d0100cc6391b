from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.content.shelf import entry_of
from campaign.creatures.rows import CreatureRow
from campaign.table.models import Facts
from rules.packs import Counter

MAX_COUNT = 99_999


def top_of(counter: Counter | None) -> int:
    return MAX_COUNT if counter is None or counter.most is None else counter.most


class Reading(CreatureRow):
    """Where a counter stands on one sheet. Until it first moves, it is not stored."""

    amounts = frozenset({"value"})
    known_by = ("counter",)

    counter = models.CharField(max_length=60)
    value = models.IntegerField(_("Counter"), default=0)

    def settled(self, values: Facts) -> Facts:
        top = top_of(entry_of("counters", self.counter))
        return {**values, "value": max(0, min(top, values.get("value", self.value)))}
