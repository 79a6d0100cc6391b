from django.db import models

from campaign.creatures.rows import CreatureRow
from campaign.table.wording import in_language


class OwnRoll(CreatureRow):
    """A saved roll on one sheet."""

    data = models.JSONField(default=dict)  # As in a pack's list of rolls.

    def __str__(self) -> str:
        return in_language(self.data["name"])
