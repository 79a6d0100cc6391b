"""A creature that cannot breathe. Its affliction's `elapsed` counts the rounds."""

from collections.abc import Callable

from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.consequences import suffer
from campaign.creatures.prompts.deaths import NO_AIR
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.health import hurt
from campaign.creatures.sheets.models import Affliction, Creature
from campaign.creatures.statuses.conditions import condition_of
from campaign.table.cards import presents_sentence
from campaign.table.play import Play
from rules.air import held_breath_seconds, rounds_without_air
from rules.durations import ROUND


def stops_breath(affliction: Affliction) -> bool:
    return not affliction.secret and condition_of(affliction).forbids("breathing")


def breath_rounds(creature: Creature) -> tuple[int, int]:
    """The round in which its held breath gives out, and the one in which it drops."""
    constitution = ability_part(rulebook().core, creature, "con").value
    return held_breath_seconds(constitution) // ROUND, rounds_without_air(constitution) + 1


def rounds_left(affliction: Affliction) -> int:
    """Before it drops."""
    return max(0, breath_rounds(affliction.creature)[1] - affliction.elapsed)


def choke(play: Play, creature: Creature, affliction: Affliction) -> None:
    """In a fight, at the turn that `elapsed` has just counted."""
    gives_out, drops = breath_rounds(creature)
    if affliction.elapsed == gives_out:
        gasp(play, creature)
    elif affliction.elapsed == drops:
        suffocate(play, creature, affliction, suffer)


def suffocate(
    play: Play, creature: Creature, affliction: Affliction, fate: Callable[..., None]
) -> None:
    """`fate` applies a death or only proposes it, as the clock does."""
    status = rulebook().statuses[affliction.status]
    hurt(play, creature, status, creature.hp)
    if status.smothers:
        fate(play, creature, {"effect": "dead", "while": [NO_AIR]})


def gasp(play: Play, creature: Creature) -> None:
    play.tell(GASPING(who=creature.name), access.onlookers(creature))


GASPING = presents_sentence("gasping", _("%(who)s is at the end of their breath"), "hazards")
