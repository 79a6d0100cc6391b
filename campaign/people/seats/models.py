import uuid

from django.db import models

from campaign.creatures.sheets.models import Creature
from campaign.table.models import Ordered, Seat


class Claim(Ordered):
    """A request to the GM for a character, and maybe for the seat that played it."""

    campaign_path = "seat__campaign"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="claim")
    creature = models.ForeignKey(Creature, models.CASCADE, related_name="+")
    # Who held it then. "Same player" cannot mean a later holder.
    holder = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="+")
    declined = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.creature)

    @property
    def is_seated(self) -> bool:
        """The asker got the character at once. What is left to say is whether they had a seat."""
        return self.holder_id == self.seat_id
