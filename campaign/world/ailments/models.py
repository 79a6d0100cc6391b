from math import ceil
from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.creatures.rows import CreatureRow
from campaign.creatures.timers.passage import Moment
from campaign.table.state.rows import Rows
from rules.durations import HOUR

CONTACT_LABELS = {
    "none": _("No contact"),
    "brief": _("Brief contact"),
    "prolonged": _("Prolonged contact"),
    "intimate": _("Intimate contact"),
}


class Ailment(CreatureRow):
    amounts = frozenset({"seconds"})

    seconds = models.BigIntegerField(_("Time"), default=0)

    class Meta(CreatureRow.Meta):
        abstract = True

    @classmethod
    def in_play(cls, _seat: object = None) -> Rows[Self]:
        """For the GM alone. As the scope of a form's field, it is given a seat."""
        return Rows(row for row in cls.where() if not row.creature.archived)

    @classmethod
    def running(cls, moment: Moment) -> list[Self]:
        """Those of the creatures for whom time passes."""
        return [row for row in cls.where() if moment.includes(row.creature)]


class Infection(Ailment):
    """Its `seconds` run down to its next step."""

    class Stage(models.TextChoices):
        INCUBATING = "incubating", _("incubating")
        SICK = "sick", _("sick")
        RECOVERING = "recovering", _("recovering")

    disease = models.CharField(max_length=60)
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.INCUBATING)
    damage = models.IntegerField(_("Damage"))  # What the tests have not yet taken off.
    taken = models.IntegerField(default=0)  # The hit points that a full recovery gives back.

    @property
    def hours_left(self) -> int:
        return ceil(self.seconds / HOUR)


class Risk(Ailment):
    """Contagion that is tested again each day. Its `seconds` run down to the next test."""

    disease = models.CharField(max_length=60)
    contact = models.CharField(_("Contact"), max_length=10, choices=CONTACT_LABELS)
    filthy = models.BooleanField(_("Filthy conditions"), default=False)


class Exposure(Ailment):
    """To radiation. Its `seconds` have passed, but are not yet in the creature's stored dose."""

    source = models.CharField(max_length=60)
    lasts = models.BigIntegerField(null=True, blank=True)  # With none, until the GM ends it.
