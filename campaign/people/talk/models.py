from django.db import models

from campaign.table.models import Campaign
from campaign.table.state.rows import Held


class Pause(Held):
    """There while a table is paused. It is about the people, so no undo can touch it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"pause of {self.campaign_id}"
