from django.db import models
from django.utils.translation import gettext_lazy as _

from campaign.creatures.gear.models import Item
from campaign.creatures.rows import CreatureRow, ability_field, number_field


class Affliction(CreatureRow):
    """A status on a creature, from one cause. It ends at the first of its limits to be reached."""

    class Until(models.TextChoices):
        FIGHT = "fight", _("for the fight")
        DAY = "day", _("until the day ends")
        DUEL = "duel", _("until a duel is won")
        SOURCE_START = "source_start", _("until its source’s next turn starts")
        SOURCE_END = "source_end", _("until its source’s next turn ends")

    BY_SOURCE = (Until.SOURCE_START, Until.SOURCE_END)

    amounts = frozenset({"turns", "elapsed", "seconds"})
    known_by = ("status",)

    creature = models.ForeignKey("Creature", models.CASCADE, related_name="afflictions")
    status = models.CharField(_("Status"), max_length=60)
    degree = models.CharField(_("Degree"), max_length=60, blank=True)
    amount = models.IntegerField(_("HP lost a turn"), null=True, blank=True)
    cause = models.JSONField(_("Cause"), default=str)  # A user's text, or a text per language.
    source = models.ForeignKey("Creature", models.SET_NULL, null=True, blank=True, related_name="+")
    secret = models.BooleanField(_("Secret"), default=False)
    confided = models.BooleanField(default=False)  # A secret that its victim and source share.
    elapsed = number_field(_("Turns begun"))
    turns = number_field(_("Turns"))  # Remaining. 0 means that it does not expire by turns.
    seconds = models.BigIntegerField(_("Time"), default=0)  # Likewise, on the clock.
    until = models.CharField(_("Lasts"), max_length=12, choices=Until, blank=True)
    starts = number_field(_("Turns"))  # That its source has yet to begin, if it goes by those.
    saving = ability_field(_("Save each turn"))
    difficulty = number_field(_("Difficulty"))  # Of that save, for a d20. 0 is the usual one.
    spell = models.ForeignKey(Item, models.SET_NULL, null=True, blank=True, related_name="+")

    @property
    def follows_its_source(self) -> bool:
        return self.until in Affliction.BY_SOURCE
