"""What statuses do at the start and at the end of their victim's turn."""

from campaign.content.rulebook import rulebook
from campaign.creatures.damage.saves import awaits_recovery, call_for_recovery
from campaign.creatures.sheets.models import Affliction, Creature
from campaign.creatures.sheets.wounds import hurt
from campaign.creatures.statuses.breath import choke, stops_breath
from campaign.creatures.statuses.conditions import condition_of, in_force, known_afflictions
from campaign.creatures.statuses.lifetime import lift
from campaign.table.play import Play
from rules.packs import Status
from rules.statuses import forbidding, ticks


def cause_of_lost_turn(play: Play, creature: Creature) -> Status | None:
    """A turn is not skipped while a save that could still free it waits for its player."""
    book = rulebook()
    conditions = in_force(book, creature)
    for affliction in known_afflictions(book, creature):
        condition = condition_of(book, affliction)
        if not affliction.secret and condition.forbids("turn") and awaits_recovery(affliction):
            conditions.remove(condition)
    return forbidding(conditions, "turn")


def start_turn(play: Play, creature: Creature) -> None:
    book = rulebook()
    for status, amount in ticks(in_force(book, creature)):
        if creature.hp:
            hurt(play, creature, status, amount)
    for affliction in known_afflictions(book, creature):
        breathless = stops_breath(book, affliction)
        # Otherwise it is left alone: a change at every turn would block undoing earlier ones.
        if breathless or _awaits_its_first_turn(affliction):
            play.change(affliction, elapsed=affliction.elapsed + 1)
        if breathless:
            choke(play, creature, affliction)


def resume_turn(play: Play, creature: Creature) -> None:
    """A delayed turn counts as the first turn of any status gained during the delay."""
    for affliction in known_afflictions(rulebook(), creature):
        if _awaits_its_first_turn(affliction):
            play.change(affliction, elapsed=1)


def end_turn(play: Play, creature: Creature) -> None:
    """A status that came during this turn has not cost one yet."""
    for affliction in known_afflictions(rulebook(), creature):
        if not affliction.elapsed:
            continue
        if affliction.turns == 1:
            lift(play, [affliction])
            continue
        if affliction.turns:
            play.change(affliction, turns=affliction.turns - 1)
        if affliction.saving and creature.hp and not awaits_recovery(affliction):
            call_for_recovery(play, creature, affliction, affliction.saving)


def _awaits_its_first_turn(affliction: Affliction) -> bool:
    return not affliction.elapsed and bool(affliction.turns or affliction.saving)
