from typing import TypedDict

from django.db import models

from campaign.creatures.rows import CreatureRow
from campaign.creatures.sheets.models import Creature
from rules.packs import Text

PROPOSAL = "proposal"


class Step(TypedDict):
    """What a prompt for a roll holds. Each kind adds its own keys."""

    purpose: str  # Names its dice, so that a replay finds them again.


class Ends(TypedDict, total=False):
    """When a status ends: whichever comes first."""

    turns: int | str  # A number, or dice.
    seconds: int
    until: str


# For a death: it is proposed only while one of these `DEADLY_STATES` lasts.
_While = TypedDict("_While", {"while": list[str]}, total=False)


class Consequence(Ends, _While, total=False):
    """Death, destroyed gear or a status. It is what a proposal holds."""

    effect: str  # "dead", "gear_destroyed" or "status".
    item: str  # The id of the gear. Without it, whatever is worn.
    what: str  # That item's name.
    status: str
    cause: Text
    source_id: str | None
    spell_id: str | None
    secret: bool
    confided: bool
    saving: str  # The ability of a save at the end of each turn.
    difficulty: int  # Of that save, for a d20.
    starts: int  # See `Affliction`.


class Prompt(CreatureRow):
    """It holds its next step as data, so it outlasts a restart. Answering archives it."""

    known_by = ("kind",)

    creature = models.ForeignKey(Creature, models.CASCADE, related_name="prompts")
    kind = models.CharField(max_length=20)
    step = models.JSONField()
    chain = models.PositiveBigIntegerField(default=0)
    for_gm = models.BooleanField(default=False)
    lapses = models.BooleanField(default=False)  # It means nothing once the fight is over.
