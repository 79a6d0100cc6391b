from django.db import models

from campaign.creatures.sheets.models import Creature
from campaign.table.models import GameRow

PROPOSAL = "proposal"


class Prompt(GameRow):
    """It holds its next step as data, so it outlasts a restart. Answering archives it."""

    creature = models.ForeignKey(Creature, models.CASCADE, related_name="prompts")
    kind = models.CharField(max_length=20)
    step = models.JSONField()
    chain = models.PositiveBigIntegerField(default=0)
    for_gm = models.BooleanField(default=False)
    lapses = models.BooleanField(default=False)  # It means nothing once the fight is over.

    def __str__(self) -> str:
        return str(self.creature)
