from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.table.models import GameRow, SoleRow


class Backdrop(SoleRow):
    """The place or the picture that was last set. It holds until the party travels on."""

    place = models.CharField(_("Backdrop"), max_length=20, blank=True)
    picture = models.CharField(_("Picture"), max_length=16, blank=True)  # Its key.
    metres = models.BigIntegerField(default=0)  # Where the party then believed it was.
    # How many pages had been shown when the GM chose it. A title that comes next leaves it alone.
    pages = models.IntegerField(default=-1)

    def __str__(self) -> str:
        return gettext("Backdrop")


class PlacePicture(GameRow):
    """The GM's own picture for a place, wherever that place would be drawn."""

    is_game = False

    place = models.CharField(max_length=20)
    key = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.place
