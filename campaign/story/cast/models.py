from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.models import Creature
from campaign.table.models import SoleRow


class OnStage(SoleRow):
    """The person whom the players have before them."""

    person = models.ForeignKey(
        Creature, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("Who")
    )
    shown_to = models.JSONField(_("Seen by"), default=list)  # Characters' ids. With none, all.
    words = models.TextField(_("Message"), blank=True)  # The last that all who see them heard.

    def __str__(self) -> str:
        return gettext("On stage")

    @property
    def who(self) -> Creature | None:
        return Creature.find(self.person_id)
