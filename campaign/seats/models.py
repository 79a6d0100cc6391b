import uuid

from django.db import models

from campaign.characters.models import Creature
from campaign.table.models import Seat


class Claim(models.Model):
    """A request to the GM for a character that another seat holds."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="claim")
    creature = models.ForeignKey(Creature, models.CASCADE, related_name="+")
    declined = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("created_at",)

    def __str__(self) -> str:
        return str(self.creature)
