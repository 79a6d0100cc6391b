from django.db import models
from django.utils.translation import gettext

from campaign.table.models import GameRow


class Award(GameRow):
    """The experience that a fight was worth. It waits for the GM to give it, or to drop it."""

    # Each is a list of [name, experience].
    beaten = models.JSONField(default=list)
    standing = models.JSONField(default=list)

    def __str__(self) -> str:
        return gettext("Experience")
