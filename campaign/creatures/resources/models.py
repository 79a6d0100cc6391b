from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.creatures.rows import CreatureRow, number_field
from campaign.table.models import Facts
from rules.health import bounded


class Refill(models.TextChoices):
    SHORT = "short", _("On a short rest")
    NIGHT = "night", _("On the night’s rest")
    DAWN = "dawn", _("At dawn")
    NEVER = "never", pgettext_lazy("refill", "Never")


class Resource(CreatureRow):
    """Unlike a counter, which every sheet has, it is one creature's, with its own maximum."""

    amounts = frozenset({"left"})
    known_by = ("name",)

    name = models.CharField(_("Name"), max_length=60)
    # In other languages, and before it was renamed: a cost may use any of them.
    other_names = models.JSONField(_("Name"), default=list)
    left = number_field(pgettext_lazy("resource", "Left"), 1)
    most = number_field(_("Maximum"), 1)
    refill = models.CharField(
        _("Comes back"), max_length=10, choices=Refill, default=Refill.NIGHT.value
    )
    die = number_field(_("Hit die"))  # Its sides. 0 for any other resource.
    # While it is empty, a d6 at the start of each turn refills it from this face. 0 for never.
    recharge = number_field(_("Recharges on a d6"))

    def __str__(self) -> str:
        return self.name

    def settled(self, values: Facts) -> Facts:
        left = bounded(values.get("left", self.left), values.get("most", self.most))
        return {**values, "left": left}
