"""An attack on any core: piercing, the hit, damage, damage types, the critical, the riposte."""

from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product

from rules.cores import Aim, Core, DamageStep, Outcome, Throw
from rules.cores.base import Kept
from rules.damage import Fired, Ranked, at_once, effect_value, fired_lines
from rules.dice import DiceSource, Formula, Sides, parse, roll
from rules.modifiers import Modifier, total_bonus
from rules.packs import DoubleOnMetal, ExtraDamage, IgnoreDefence
from rules.resistance import Tolerance, after_tolerance, tolerance

DEFAULT_DAMAGE = "1d6"
UNARMED_DAMAGE = "1d4"
USUAL_ABILITY = {"melee": "str", "ranged": "agi", "attack_spell": "int"}
PRINTED_ABILITIES = {
    "melee": ("str", "agi"),
    "ranged": ("agi", "str"),
    "attack_spell": ("int", "wil", "cha"),
}


@dataclass(frozen=True)
class Further:
    """A second damage on the same hit, as in "plus 2d6 fire". Defence does not lessen it."""

    dice: Formula
    tolerance: Tolerance = ""


@dataclass(frozen=True)
class Attack:
    """All that is known before the dice. The target's defence is a negative modifier."""

    modifiers: tuple[Modifier, ...]
    attacker_defence: int = 0
    draws_riposte: bool = True
    weapon: Formula = field(default_factory=lambda: parse(DEFAULT_DAMAGE))
    types: tuple[Ranked, ...] = ()
    immune_to: frozenset[str] = frozenset()
    metal_armour: bool = False
    resists: frozenset[str] = frozenset()
    vulnerable_to: frozenset[str] = frozenset()
    whole_damage: bool = False  # No ability is added to the weapon's formula.
    further: Further | None = None

    @cached_property
    def ability(self) -> int:
        return total_bonus(self.modifiers, "ability")

    @cached_property
    def defence(self) -> int:
        return -total_bonus(self.modifiers, "defence")

    @cached_property
    def felt_types(self) -> tuple[Ranked, ...]:
        return tuple(each for each in self.types if each.type.key not in self.immune_to)

    @cached_property
    def tolerance(self) -> Tolerance:
        keys = [each.type.key for each in self.types]
        return tolerance(
            keys, immune=self.immune_to, resistant=self.resists, vulnerable=self.vulnerable_to
        )


@dataclass(slots=True)
class Blow:
    throw: Throw
    aim: Aim
    effect_dice: Kept = ()
    lines: tuple[Fired, ...] = ()
    pierced: int = 0
    steps: tuple[DamageStep, ...] = ()
    riposte: int | None = None  # None if the target does not strike back at all.
    further: tuple[DamageStep, ...] = ()

    @property
    def damage(self) -> int:
        steps, further = self.steps, self.further
        return (steps[-1].damage if steps else 0) + (further[-1].damage if further else 0)


def strike(core: Core, attack: Attack, dice: DiceSource, *, critical: bool | None = None) -> Blow:
    """Roll an attack. `critical` is the GM's word, which overrides the dice."""
    throw = core.throw(attack.modifiers, dice, "attack")
    effect_dice: Kept = ()
    lines: tuple[Fired, ...]
    if not (attack.types and core.options.damage_lines):
        lines = ()
    elif core.needs_effect_dice:
        effect_dice = tuple(dice.roll(2, 6, "effect"))
        lines = fired_lines(attack.felt_types, effect_dice, effect_value(attack.ability))
    else:
        lines = fired_lines(attack.felt_types, throw.kept, core.value_for(attack.ability))
    pierced = _pierced(attack, lines) if lines else 0
    defence = attack.defence - pierced
    aim = core.aim(throw.kept, attack.modifiers, defence)
    if not aim.lands:
        if pierced:
            aim = core.aim(throw.kept, attack.modifiers, attack.defence)
        return Blow(throw, aim, effect_dice, riposte=_riposte(core, attack, aim))
    if critical is not None:
        aim = replace(aim, critical=critical)
    steps = _damage(core, attack, aim, lines, defence, dice)
    further = _further_damage(core, attack.further, aim, dice) if attack.further else []
    return Blow(throw, aim, effect_dice, lines, pierced, tuple(steps), further=tuple(further))


def attack_odds(core: Core, attack: Attack) -> dict[Outcome, Fraction]:
    # Where the attack's own dice pick the line, defence does not decide the hit.
    types, value = attack.felt_types, effect_value(attack.ability)
    piercings = Counter({0: 36})
    if types and core.options.damage_lines and attack.defence > 0:
        pairs = product(range(1, 7), repeat=2)
        piercings = Counter(_pierced(attack, fired_lines(types, each, value)) for each in pairs)
    unnamed = tuple(replace(each, name="", detail="") for each in attack.modifiers)
    return dict(_odds(core, unnamed, tuple(piercings.items())))


@lru_cache(maxsize=256)
def _odds(
    core: Core, modifiers: tuple[Modifier, ...], piercings: tuple[tuple[int, int], ...]
) -> dict[Outcome, Fraction]:
    """`piercings` gives each amount of defence that is ignored, and its chances in 36."""
    defence, odds = -total_bonus(modifiers, "defence"), dict.fromkeys(core.outcomes, Fraction())
    for kept, chance in core.chances(modifiers).items():
        plain = core.aim(kept, modifiers, defence)
        for pierced, ways in piercings:
            aim = core.aim(kept, modifiers, defence - pierced)
            odds[(aim if aim.lands else plain).outcome] += chance * ways / 36
    return odds


def _pierced(attack: Attack, lines: tuple[Fired, ...]) -> int:
    amounts = [effect.amount for effect in at_once(lines, IgnoreDefence)]
    ignored = sum(attack.defence if amount == "all" else amount for amount in amounts)
    return max(0, min(ignored, attack.defence))


def _riposte(core: Core, attack: Attack, aim: Aim) -> int | None:
    if not (core.ripostes and attack.draws_riposte and aim.outcome == "miss"):
        return None
    return max(0, aim.goal - (aim.total or 0) - attack.attacker_defence)


def _damage(
    core: Core, attack: Attack, aim: Aim, lines: tuple[Fired, ...], defence: int, dice: DiceSource
) -> list[DamageStep]:
    if attack.tolerance == "immune":
        return [DamageStep("immune", 0, 0)]
    steps = weapon_steps(core, attack, aim, defence, dice)
    if attack.metal_armour and at_once(lines, DoubleOnMetal):
        steps.append(DamageStep("metal", 2, steps[-1].damage * 2))
    for extra in at_once(lines, ExtraDamage) if lines else ():
        steps.append(DamageStep("extra", extra.amount, steps[-1].damage + extra.amount))
    return _finished(core, aim, steps, attack.tolerance)


def weapon_steps(
    core: Core, attack: Attack, aim: Aim, defence: int, dice: DiceSource
) -> list[DamageStep]:
    if attack.whole_damage:
        return _without_ability(core.damage(aim, 0, attack.weapon, defence, dice))
    return core.damage(aim, attack.ability, attack.weapon, defence, dice)


def _without_ability(steps: list[DamageStep]) -> list[DamageStep]:
    """That step adds 0, but may be the one that keeps the damage from going below 0."""
    *first, last = [step for step in steps if step.kind != "ability"]
    return [*first, DamageStep(last.kind, last.amount, steps[-1].damage, last.dice)]


@dataclass(frozen=True)
class _FurtherDice:
    """They have purposes of their own, so that a correction never swaps them with the weapon's."""

    source: DiceSource

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        return self.source.roll(count, sides, f"further_{purpose}")


def _further_damage(core: Core, further: Further, aim: Aim, source: DiceSource) -> list[DamageStep]:
    if further.tolerance == "immune":
        return [DamageStep("immune", 0, 0)]
    dice = _FurtherDice(source)
    if core.rolls_damage:
        steps = _without_ability(core.damage(aim, 0, further.dice, 0, dice))
    else:
        rolled = roll(further.dice, dice, "damage")
        steps = [DamageStep("weapon", rolled.total, max(0, rolled.total), rolled.dice)]
    return _finished(core, aim, steps, further.tolerance)


def _finished(core: Core, aim: Aim, steps: list[DamageStep], how: Tolerance) -> list[DamageStep]:
    """The critical's doubling, and after all else, resistance or vulnerability."""
    if aim.critical and core.critical_doubles:
        steps.append(DamageStep("critical", 2, steps[-1].damage * 2))
    if how:
        steps.append(DamageStep(how, 2, after_tolerance(steps[-1].damage, how)))
    return steps
