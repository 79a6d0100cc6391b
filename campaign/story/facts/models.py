from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.table.models import GameRow
from campaign.table.wording import in_language


class Fact(GameRow):
    """Something that happened, for the GM to remember. Content knows its own facts by `key`."""

    key = models.CharField(max_length=80, blank=True)
    text = models.JSONField(_("Fact"))  # A user's text, or a text per language.
    at = models.BigIntegerField()
    suggested = models.BooleanField(default=False)  # A branch that the GM has yet to read.

    def __str__(self) -> str:
        return in_language(self.text)[:40]
