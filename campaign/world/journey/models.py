from typing import Any

from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.creatures.rows import number_field
from campaign.creatures.sheets.models import Creature
from campaign.table.models import GameRow, SoleRow
from campaign.table.wording import in_language
from rules.travel import PaceKey, Stretch, slowdown

SURVIVAL = _("Survival")
ORIENTATION = _("Orientation")
PACE_LABELS: dict[PaceKey, Any] = {
    "slow": pgettext_lazy("pace", "Slow"),
    "normal": pgettext_lazy("pace", "Normal"),
    "fast": pgettext_lazy("pace", "Fast"),
}
WEATHER_LABELS = {
    "clear": _("Clear sky"),
    "overcast": _("Overcast"),
    "poor": _("Poor weather"),
    "terrible": _("Terrible weather"),
    "extreme": _("Extreme weather"),
}


def _member_field(label: Any) -> "models.ForeignKey[Creature | None, Creature | None]":
    return models.ForeignKey(
        Creature, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=label
    )


class Journey(SoleRow):
    """Positions are metres from the start of the route."""

    pace = models.CharField(_("Pace"), max_length=10, choices=PACE_LABELS, default="normal")
    weather = models.CharField(
        _("Weather"), max_length=10, choices=WEATHER_LABELS, default="overcast"
    )
    bad_season = models.BooleanField(_("Bad season"), default=False)
    long_journey = number_field(_("Long journey"))
    navigator = _member_field(_("Navigator"))
    guide = _member_field(_("Guide"))
    shown = models.BooleanField(_("Players see the route"), default=False)
    outdoors = models.BooleanField(_("In the wild: survival is tested daily"), default=False)
    position = models.BigIntegerField(_("True position (m)"), default=0)
    believed = models.BigIntegerField(_("Believed position (m)"), default=0)
    marched_on = models.IntegerField(default=0)  # The day that `effort` and `astray` are about.
    effort = models.IntegerField(default=0)
    astray = models.BooleanField(default=False)
    tested_on = models.IntegerField(default=0)

    def __str__(self) -> str:
        return gettext("Travel")


class Leg(GameRow):
    rank = models.IntegerField(_("Order"), default=0)
    name = models.JSONField(_("Name"), default=str)  # A user's text, or a text per language.
    terrain = models.CharField(_("Terrain"), max_length=60)
    metres = models.IntegerField(_("Distance (m)"))
    difficult = models.BooleanField(_("Difficult: half speed"), default=False)
    crawling = models.BooleanField(_("Climbed, swum or crawled"), default=False)
    familiar = models.BooleanField(_("Familiar terrain"), default=False)
    toxic = number_field(_("Toxic terrain"))
    milestone = models.CharField(max_length=60, blank=True)  # Of the story, at its end.

    class Meta(GameRow.Meta):
        ordering = ("rank", "serial", "created_at")

    def __str__(self) -> str:
        return in_language(self.name) or gettext("Leg")

    @property
    def stretch(self) -> Stretch:
        return Stretch(self.metres, slowdown(difficult=self.difficult, crawling=self.crawling))
