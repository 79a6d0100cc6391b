import uuid

from django.db import models

from campaign.characters.models import Creature
from campaign.table.models import Ordered, Role, Seat


class Claim(Ordered):
    """A request to the GM for a character that another seat holds."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="claim")
    creature = models.ForeignKey(Creature, models.CASCADE, related_name="+")
    # Who held it then: the only seat that "same player" can mean.
    holder = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="+")
    declined = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.creature)

    @property
    def former_seat(self) -> Seat | None:
        """The seat that the asker may be coming back to, on a new device."""
        unchanged = self.holder_id == self.creature.holder_id
        return self.holder if unchanged and self.seat.role == Role.GUEST else None
