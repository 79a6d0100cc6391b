from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.table.models import Campaign, GameRow


class Camp(GameRow):
    """A campaign's nights. One row for all of them, so that an undo sees what came after."""

    linked = frozenset({"night", "is_night", "event", "shown_event", "rested"})

    night = models.PositiveIntegerField(_("Night"), default=0)
    is_night = models.BooleanField(_("Nightfall"), default=False)
    event = models.CharField(_("Event"), max_length=60, blank=True)
    # A key and not a flag, so that no order of undos can show an event that was never revealed.
    shown_event = models.CharField(_("Event revealed"), max_length=60, blank=True)
    rested = models.BooleanField(_("Rest"), default=False)
    retired = models.JSONField(_("Retired events"), default=list)
    met = models.JSONField(_("Events met"), default=list)

    class Meta(GameRow.Meta):
        constraints = (models.UniqueConstraint(fields=["campaign"], name="one_camp"),)

    def __str__(self) -> str:
        return gettext("Camp")

    @property
    def revealed(self) -> bool:
        return bool(self.event) and self.shown_event == self.event

    @classmethod
    def of(cls, campaign: Campaign) -> "Camp":
        return cls.objects.filter(campaign=campaign).first() or cls(campaign=campaign)
