import uuid

from django.db import models

from campaign.table.models import Campaign, Ordered, Seat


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


class OwedThrow(Ordered):
    """Real dice that a player must throw before an undo or a correction can be worked out."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    entry = models.PositiveBigIntegerField()  # The one that the GM undoes or corrects.
    action = models.CharField(max_length=10)
    sent = models.TextField()  # That action's fields, as a query string.
    count = models.PositiveSmallIntegerField()
    sides = models.CharField(max_length=10)
    about = models.JSONField(default=dict)  # The kind and facts of the player's own entry.
    faces = models.JSONField(default=list)  # Once they are thrown.

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"
