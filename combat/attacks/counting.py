"""Attacks per turn. One past that number, or out of turn, is a reaction."""

from campaign.creatures.sheets.models import Creature
from campaign.table.models import Seat
from campaign.table.play import Play
from campaign.table.state.remembering import remembered
from combat.fights.flow import round_of_its_turn
from combat.fights.models import Fight


def attacks_left(seat: Seat, creature: Creature) -> int | None:
    """In this turn: 0 out of turn, and None where it has no turns."""
    if not _is_fighting(creature):
        return None
    number = round_of_its_turn(seat, creature)
    return max(0, creature.attacks_per_turn - _made(creature, number)) if number else 0


def count_attack(play: Play, creature: Creature) -> bool:
    """Whether this one is a reaction."""
    fight, number = Fight.current(), round_of_its_turn(play.seat, creature)
    if not number:
        return _is_fighting(creature)
    if (count := _count_in(fight, creature, number)) >= creature.attacks_per_turn:
        return True
    made = {who: each for who, each in fight.attacks.items() if each[0] >= fight.round}
    play.change(fight, attacks=made | {str(creature.pk): [number, count + 1]})
    return False


@remembered
def _is_fighting(creature: Creature) -> bool:
    return str(creature.pk) in Fight.current().order


@remembered
def _made(creature: Creature, number: int) -> int:
    """Remembered, so that an attack leaves everyone else's attack card alone."""
    return _count_in(Fight.current(), creature, number)


def _count_in(fight: Fight, creature: Creature, number: int) -> int:
    in_round, count = fight.attacks.get(str(creature.pk), (0, 0))
    return int(count) if in_round == number else 0
