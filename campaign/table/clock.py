from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.table.models import Facts, SoleRow
from rules.durations import HOUR

FIRST_MORNING = 8 * HOUR
LIGHTS = {"bright": _("Bright light"), "dim": _("Dim light"), "dark": _("Darkness")}


class Clock(SoleRow):
    amounts = frozenset({"now"})

    now = models.BigIntegerField(_("Time"), default=FIRST_MORNING)
    goal = models.BigIntegerField(_("Time"), default=0)  # Of a skip that was stopped on the way.
    goal_for = models.JSONField(_("Who"), default=list)
    # By need, then by creature: the stage of hunger or thirst that the GM knows to be coming.
    warned = models.JSONField(_("Supplies"), default=dict)
    # Of the scene. With none, it follows the sky.
    light = models.CharField(_("Light"), max_length=10, choices=LIGHTS, blank=True)

    def __str__(self) -> str:
        return gettext("Clock")

    def settled(self, values: Facts) -> Facts:
        return {**values, "now": max(0, values.get("now", self.now))}
