import uuid

from django.db import models

from campaign.table.models import Campaign, Ordered


class Bookmark(Ordered):
    """A moment of the game to go back to. No undo removes one."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=60, blank=True)
    occasion = models.CharField(max_length=20, blank=True)  # Of one that was made by itself.
    seq = models.PositiveBigIntegerField()  # Of the last entry before that moment.
    story_time = models.BigIntegerField()

    def __str__(self) -> str:
        return self.name or self.occasion
