from django.db import models

from campaign.table.models import GameRow
from campaign.table.wording import in_language


class OwnContent(GameRow):
    """Something that the GM wrote, in the format of a pack's list named `kind`."""

    is_game = False
    known_by = ("kind", "key")

    kind = models.CharField(max_length=30)
    # Both are in `data` too, which may be a table of thousands of rows.
    key = models.CharField(max_length=60, default="")
    name = models.JSONField(default=str)
    data = models.JSONField()

    def __str__(self) -> str:
        return in_language(self.name)
