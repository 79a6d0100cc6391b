from django.db import models

from campaign.table.models import GameRow, Seat
from campaign.table.wording import in_language


class HeroOffer(GameRow):
    """A hero's file that waits for the GM. Accepting it archives this."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")  # Who brought it.
    hero = models.JSONField(default=dict)  # As in a pack, without its portrait.
    portrait = models.CharField(max_length=36, blank=True)
    coins = models.JSONField(default=list)  # Those that its purse is counted in.
    names = models.JSONField(default=dict)  # Of what it refers to, by kind and then by key.
    declined = models.BooleanField(default=False)

    def __str__(self) -> str:
        return in_language(self.hero["name"])
