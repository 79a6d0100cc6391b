from django.db import models

from campaign.table.models import GameRow


class OwnContent(GameRow):
    """Something that the GM wrote, in the format of a pack's list named `kind`."""

    kind = models.CharField(max_length=30)
    data = models.JSONField()

    def __str__(self) -> str:
        return str(next(iter(self.data["name"].values())))
