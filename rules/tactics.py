"""What an attack is worth before it is rolled, to choose between weapons and targets."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.attacks import Attack, attack_odds, weapon_steps
from rules.cores import Aim, Core
from rules.dice import DiceError, EnteredDice, Formula, parse
from rules.effects import chances_of
from rules.modifiers import Modifier, total_bonus
from rules.resistance import Tolerance, after_tolerance

Spread = tuple[tuple[int, float], ...]  # Each total, with its chance.
MOST_TOTALS = 40
UNKNOWN_DAMAGE = 7  # Of a formula whose odds would take too long.


class Worth(NamedTuple):
    lands: Fraction  # Exact.
    damage: float  # On average, misses included. Lines and a critical's dice are left out.


def worth_of(core: Core, attack: Attack) -> Worth:
    chances = attack_odds(core, attack)
    lands = chances["hit"] + chances.get("partial", 0)
    unnamed = tuple(replace(each, name="", detail="") for each in attack.modifiers)
    damage = _mean_damage(core, unnamed, _spread(attack.weapon), attack.whole_damage)
    damage *= _share(attack.tolerance)
    if further := attack.further:
        damage += _mean(_spread(further.dice)) * _share(further.tolerance) * float(lands)
    return Worth(lands, damage)


def _share(tolerance: Tolerance) -> float:
    return after_tolerance(2, tolerance) / 2


@lru_cache(maxsize=128)
def _spread(formula: Formula) -> Spread:
    try:
        spread = chances_of(formula.text)
    except DiceError:
        return ((UNKNOWN_DAMAGE, 1),)
    return spread if len(spread) <= MOST_TOTALS else ((round(_mean(spread)), 1),)


def _mean(spread: Spread) -> float:
    return sum(total * chance for total, chance in spread)


@lru_cache(maxsize=256)
def _mean_damage(core: Core, modifiers: tuple[Modifier, ...], spread: Spread, whole: bool) -> float:
    defence, aims = -total_bonus(modifiers, "defence"), dict[Aim, float]()
    for kept, chance in core.chances(modifiers).items():
        if (aim := core.aim(kept, modifiers, defence)).lands:
            aim = replace(aim, total=None, grade=None) if core.rolls_damage else aim
            aims[aim] = aims.get(aim, 0) + float(chance)
    mean = 0.0
    for total, share in spread if core.rolls_damage else ((0, 1),):
        attack = Attack(modifiers, weapon=_flat(total), whole_damage=whole)
        for aim, weight in aims.items():
            damage = weapon_steps(core, attack, aim, defence, EnteredDice(()))[-1].damage
            mean += share * weight * damage * (2 if aim.critical and core.critical_doubles else 1)
    return mean


@lru_cache(maxsize=128)
def _flat(total: int) -> Formula:
    return parse(str(total))
