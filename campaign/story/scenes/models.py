from django.db import models

from campaign.table.models import GameRow
from campaign.table.wording import in_language


class Scene(GameRow):
    """Its texts are per language. A cue is an action, ready to be played in one tap."""

    day = models.PositiveIntegerField()
    title = models.JSONField()
    aloud = models.JSONField(default=str)
    notes = models.JSONField(default=str)
    cues = models.JSONField(default=list)
    played = models.JSONField(default=list)  # The numbers of cues.
    read = models.BooleanField(default=False)
    done = models.BooleanField(default=False)

    def __str__(self) -> str:
        return in_language(self.title)
