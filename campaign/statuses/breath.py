"""A creature that cannot breathe. Its affliction's `elapsed` counts the rounds."""

from django.utils.translation import gettext_lazy as _

from campaign.characters import access
from campaign.characters.abilities import ability_part
from campaign.characters.models import Affliction, Creature
from campaign.library.content import Rulebook
from campaign.statuses.conditions import condition_of
from campaign.table.cards import presents_sentence
from campaign.table.play import Play
from rules.air import held_breath_seconds, rounds_without_air
from rules.durations import ROUND


def stops_breath(book: Rulebook, affliction: Affliction) -> bool:
    return not affliction.secret and condition_of(book, affliction).forbids("breathing")


def breath_rounds(book: Rulebook, creature: Creature) -> tuple[int, int]:
    """The round in which its held breath gives out, and the one in which it drops."""
    constitution = ability_part(book.core, creature, "con").value
    return held_breath_seconds(constitution) // ROUND, rounds_without_air(constitution) + 1


def rounds_left(book: Rulebook, affliction: Affliction) -> int:
    """Before it drops."""
    return max(0, breath_rounds(book, affliction.creature)[1] - affliction.elapsed)


def gasp(play: Play, creature: Creature) -> None:
    play.tell("gasping", access.onlookers(creature), {"who": creature.name})


presents_sentence("gasping", _("%(who)s is at the end of their breath"), "hazards")
