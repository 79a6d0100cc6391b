from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.table.models import Facts, GameRow


class ProgressClock(GameRow):
    """Something that draws near, counted in segments."""

    amounts = frozenset({"filled"})

    name = models.CharField(_("Name"), max_length=60)
    size = models.PositiveSmallIntegerField(_("Segments"), default=6)
    filled = models.PositiveSmallIntegerField(_("Filled"), default=0)
    secret = models.BooleanField(_("Secret"), default=True)

    def __str__(self) -> str:
        return self.name

    def settled(self, values: Facts) -> Facts:
        filled = min(values.get("filled", self.filled), values.get("size", self.size))
        return {**values, "filled": max(0, filled)}


class TimedEvent(GameRow):
    """Something that the GM alone knows will happen at a time of the story."""

    text = models.CharField(_("What happens"), max_length=200)
    at = models.BigIntegerField(_("Time"))  # Once it has happened, when it did.
    happened = models.BooleanField(_("Happened"), default=False)
    # The passage that it opens, as ids. The text may have lost them since.
    part = models.CharField(_("Passage"), max_length=36, blank=True)
    block = models.CharField(_("Passage"), max_length=40, blank=True)

    def __str__(self) -> str:
        return self.text
