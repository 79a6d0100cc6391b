from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.table.models import Campaign, GameRow


class Camp(GameRow):
    """A campaign's nights. One row for all of them, so that an undo sees what came after."""

    night = models.PositiveIntegerField(_("Night"), default=0)
    is_night = models.BooleanField(_("Nightfall"), default=False)
    event = models.CharField(_("Event"), max_length=60, blank=True)
    revealed = models.BooleanField(_("Event revealed"), default=False)
    rested = models.BooleanField(_("Rest"), default=False)
    retired = models.JSONField(_("Retired events"), default=list)
    met = models.JSONField(_("Events met"), default=list)

    class Meta(GameRow.Meta):
        constraints = (models.UniqueConstraint(fields=["campaign"], name="one_camp"),)

    def __str__(self) -> str:
        return gettext("Camp")

    @classmethod
    def of(cls, campaign: Campaign) -> "Camp":
        return cls.objects.filter(campaign=campaign).first() or cls(campaign=campaign)
