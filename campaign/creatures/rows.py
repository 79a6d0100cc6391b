"""What the models of a sheet have in common."""

from typing import Any

from django.db import models
from django.utils.translation import pgettext_lazy

from campaign.table.models import Facts, GameRow

ABILITY_LABELS = {
    "str": pgettext_lazy("ability", "STR"),
    "agi": pgettext_lazy("ability", "AGI"),
    "con": pgettext_lazy("ability", "CON"),
    "int": pgettext_lazy("ability", "INT"),
    "wil": pgettext_lazy("ability", "WIL"),
    "cha": pgettext_lazy("ability", "CHA"),
}


def ability_field(label: Any, *, blank: bool = True) -> "models.CharField[str, str]":
    return models.CharField(label, max_length=3, choices=ABILITY_LABELS, blank=blank)


def number_field(label: Any, default: int = 0) -> "models.IntegerField[int, int]":
    return models.IntegerField(label, default=default)


class CreatureRow(GameRow):
    """A row about one creature, whose name it goes by. Its amounts stop at 0."""

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="+")

    class Meta(GameRow.Meta):
        abstract = True

    def __str__(self) -> str:
        return str(self.creature)

    def settled(self, values: Facts) -> Facts:
        return {**values, **{name: max(0, values[name]) for name in self.amounts & values.keys()}}
