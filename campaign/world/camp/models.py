from django.db import models
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.creatures.rows import CreatureRow
from campaign.creatures.sheets.models import Creature
from campaign.table.models import Facts, SoleRow

DOME_STATES = {
    "sound": pgettext_lazy("dome", "Intact"),
    "shifted": pgettext_lazy("dome", "Shifted"),
    "torn": pgettext_lazy("dome", "Torn"),
}
TENT_STATES = {
    "sound": pgettext_lazy("tent", "Intact"),
    "shifted": pgettext_lazy("tent", "Blown over"),
    "torn": pgettext_lazy("tent", "Torn"),
}
# By the table's option: what `Camp.dome` is called, and the words for its states.
SHELTERS = {"dome": (_("Dome"), DOME_STATES), "tent": (_("Tent"), TENT_STATES)}
GEAR_STATES = {
    "sound": pgettext_lazy("gear", "Intact"),
    "damaged": pgettext_lazy("gear", "Damaged"),
}
DRAWN = "drawn:"  # Starts the key of an event that is only a row of the night table.


class Camp(SoleRow):
    """A campaign's nights. One row for all of them, so that an undo sees what came after."""

    pitched = models.BooleanField(_("Camp"), default=False)
    place = models.CharField(_("Place"), max_length=80, blank=True)
    dome = models.CharField(_("Dome"), max_length=10, choices=DOME_STATES, default="sound")
    gear = models.CharField(_("Camp gear"), max_length=10, choices=GEAR_STATES, default="sound")
    proper = models.BooleanField(_("A real camp"), default=True)
    night = models.PositiveIntegerField(_("Night"), default=0)
    is_night = models.BooleanField(_("Nightfall"), default=False)
    event = models.CharField(_("Event"), max_length=60, blank=True)
    # A key and not a flag, so that no order of undos can show an event that was never revealed.
    shown_event = models.CharField(_("Event revealed"), max_length=60, blank=True)
    event_watch = models.PositiveSmallIntegerField(_("Watch"), default=1)
    victim = models.CharField(_("Victim"), max_length=36, blank=True)
    # A random name for the current round of tries at the ways out. Empty while none is offered.
    offer = models.CharField(_("Ways out"), max_length=12, blank=True)
    outcomes = models.JSONField(_("Consequences"), default=list)
    silence = models.BooleanField(_("Silence"), default=False)
    nearness = models.PositiveSmallIntegerField(_("Distance"), default=0)  # A step of the hunt.
    hunter = models.CharField(_("Enemy"), max_length=36, blank=True)
    closed = models.BooleanField(_("Event"), default=False)
    sleepless = models.JSONField(_("No rest for"), default=list)
    rested = models.BooleanField(_("Rest"), default=False)
    dusk_hp = models.JSONField(_("Hit points"), default=dict)
    summaries = models.JSONField(_("Dawn"), default=dict)  # Of the last night, per character.
    retired = models.JSONField(_("Retired events"), default=list)
    met = models.JSONField(_("Events met"), default=list)
    night_table = models.CharField(_("The night table"), max_length=60, blank=True)  # Its key.
    drawn_text = models.JSONField(_("Event"), default=str)  # Of a row that names no event.

    def __str__(self) -> str:
        return gettext("Camp")

    def settled(self, values: Facts) -> Facts:
        """Older dawns recorded no `pitched`, so undoing one brings back only `is_night`."""
        return {**values, "pitched": True} if values.get("is_night") else values

    @property
    def revealed(self) -> bool:
        return bool(self.event) and self.shown_event == self.event

    @property
    def event_is_drawn(self) -> bool:
        return self.event.startswith(DRAWN)

    @property
    def in_event(self) -> bool:
        return self.revealed and not self.closed

    @property
    def hunter_in_play(self) -> Creature | None:
        return Creature.find(self.hunter)

    @property
    def hunter_is_down(self) -> bool:
        hunter = self.hunter_in_play
        return hunter is not None and not hunter.hp


class Attempt(CreatureRow):
    """A try at a way out. A row each, so that one is undone without touching another."""

    night = models.PositiveIntegerField()
    event = models.CharField(max_length=60)
    offer = models.CharField(max_length=12)
    way = models.CharField(max_length=60)
    passed = models.BooleanField()
