from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.models import Creature
from campaign.table.models import GameRow
from campaign.table.wording import in_language


class Note(GameRow):
    """Its title and its Markdown are each a user's text, or a text per language."""

    title = models.JSONField(_("Title"))
    text = models.JSONField(_("Text"), default=str)
    # A digest of both, so that lists and open editors notice an edit without reading the text.
    revision = models.CharField(max_length=16, blank=True)

    def __str__(self) -> str:
        return in_language(self.title)


class Showing(GameRow):
    """A note shown to whoever plays a character or, with no character, to everyone."""

    note = models.ForeignKey(Note, models.CASCADE, related_name="showings")
    creature = models.ForeignKey(Creature, models.CASCADE, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return str(self.note)


class NotePicture(GameRow):
    """A note's text names it by `key`, which unlike an id is the same on any installation."""

    key = models.CharField(max_length=16)
    webp = models.BinaryField()
    small_webp = models.BinaryField()  # Empty if the picture is small already.
    width = models.PositiveIntegerField(default=0)
    height = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.key
