"""The psychic duel: opposed 2d10 on every core, and ties favour the victim."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.cores import Throw, core_of
from rules.dice import DiceSource
from rules.modifiers import Modifier, total_bonus
from rules.options import Options

DUEL_CORE = core_of(Options(core="2d10"))


@dataclass(frozen=True)
class Will:
    throw: Throw
    total: int


def exert(modifiers: Sequence[Modifier], dice: DiceSource, purpose: str) -> Will:
    throw = DUEL_CORE.throw(modifiers, dice, purpose)
    return Will(throw, sum(throw.kept) + total_bonus(modifiers))


def takes_control(attacker_total: int, victim_total: int) -> bool:
    return attacker_total > victim_total
