from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.creatures.rows import CreatureRow
from campaign.table.models import GameRow


class ButtonUse(GameRow):
    """One press of a button in an adventure's text. An edit of the text never changes it."""

    block = models.CharField(max_length=40)  # The id of the block that held the phrase.
    part = models.UUIDField(null=True, blank=True)  # Where that block then was.
    kind = models.CharField(max_length=10)  # The phrase's class in lower case: "roll", "step"…
    rank = models.PositiveSmallIntegerField(default=0)  # Among the block's phrases of that kind.
    words = models.CharField(max_length=200, blank=True)  # With none, its rank alone finds it.
    request = models.CharField(max_length=40, blank=True)  # The key of the roll that it asked for.
    result = models.JSONField(_("Result"), default=str)  # A short text, or one per language.

    def __str__(self) -> str:
        return self.words or self.kind


class ButtonAnswer(CreatureRow):
    """How one creature did on the roll that a button asked for."""

    use = models.ForeignKey(ButtonUse, models.CASCADE, related_name="+")
    passed = models.BooleanField(_("Success"), default=False)


class WaitingFoe(CreatureRow):
    """One that a button has put on a map. It is the one that comes when that fight starts."""

    block = models.CharField(max_length=40)  # With `rank`, as for a `ButtonUse`.
    rank = models.PositiveSmallIntegerField(default=0)
    key = models.CharField(max_length=200)  # The `name_key` of what the text calls it.
