"""An attack on the 2d10 core: hit, parry or riposte."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal

from rules.dice import DiceSource
from rules.modifiers import (
    Modifier,
    Throw,
    dice_count,
    keep_two,
    throw_2d10,
    total_bonus,
    total_edge,
)

PARRY = 10

Outcome = Literal["hit", "parry", "miss"]


@dataclass(frozen=True)
class Attack:
    """All that is known before the dice. The target's defence is one of the modifiers."""

    modifiers: tuple[Modifier, ...]
    attacker_defence: int = 0
    target_can_act: bool = True


@dataclass(frozen=True)
class Blow:
    throw: Throw
    total: int
    outcome: Outcome
    critical: bool = False
    damage: int = 0
    riposte: int = 0


def outcome_of(total: int) -> Outcome:
    if total == PARRY:
        return "parry"
    return "hit" if total > PARRY else "miss"


def strike(attack: Attack, dice: DiceSource, *, critical: bool | None = None) -> Blow:
    """Roll an attack. `critical` is the GM's word, which overrides the natural double."""
    throw = throw_2d10(attack.modifiers, dice, "attack")
    total = sum(throw.kept) + total_bonus(attack.modifiers)
    outcome = outcome_of(total)
    if outcome == "hit":
        if critical is None:
            critical = throw.kept[0] == throw.kept[1]
        return Blow(throw, total, outcome, critical, (total - PARRY) * (2 if critical else 1))
    riposte = max(0, PARRY - total - attack.attacker_defence)
    struck_back = outcome == "miss" and attack.target_can_act
    return Blow(throw, total, outcome, riposte=riposte if struck_back else 0)


def attack_odds(attack: Attack) -> dict[Outcome, Fraction]:
    sums = _kept_sums(total_edge(attack.modifiers))
    bonus = total_bonus(attack.modifiers)
    odds: dict[Outcome, Fraction] = {"hit": Fraction(), "parry": Fraction(), "miss": Fraction()}
    for kept, ways in sums.items():
        odds[outcome_of(kept + bonus)] += Fraction(ways, sums.total())
    return odds


@cache
def _kept_sums(edge: int) -> Counter[int]:
    throws = product(range(1, 11), repeat=dice_count(edge))
    return Counter(sum(keep_two(faces, edge).kept) for faces in throws)
