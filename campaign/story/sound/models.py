from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.table.models import SoleRow


class Soundscape(SoleRow):
    """What plays on each channel: a file's digest or a synthesised ambience, and since when."""

    music = models.CharField(_("Music"), max_length=16, blank=True)
    music_since = models.BigIntegerField(default=0)  # In milliseconds, on the server's clock.
    ambience = models.CharField(_("Ambience"), max_length=16, blank=True)
    ambience_since = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return gettext("Sound")
