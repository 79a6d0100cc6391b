"""An attack on any core: piercing, the hit, damage, damage types, the critical, the riposte."""

from collections import Counter
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product

from rules.cores import Aim, Core, DamageStep, Outcome, Throw
from rules.cores.base import Kept
from rules.damage import Fired, Ranked, at_once, effect_value, fired_lines
from rules.dice import DiceSource, Formula, parse
from rules.modifiers import Modifier, total_bonus
from rules.packs import DoubleOnMetal, ExtraDamage, IgnoreDefence

DEFAULT_DAMAGE = "1d6"
UNARMED_DAMAGE = "1d4"
USUAL_ABILITY = {"melee": "str", "ranged": "agi", "attack_spell": "int"}
PRINTED_ABILITIES = {
    "melee": ("str", "agi"),
    "ranged": ("agi", "str"),
    "attack_spell": ("int", "wil", "cha"),
}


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

    @property
    def ability(self) -> int:
        return total_bonus(self.modifiers, "ability")

    @property
    def defence(self) -> int:
        return -total_bonus(self.modifiers, "defence")

    @property
    def felt_types(self) -> tuple[Ranked, ...]:
        return tuple(each for each in self.types if each.type.key not in self.immune_to)


@dataclass(frozen=True)
class Blow:
    throw: Throw
    aim: Aim
    effect_dice: Kept = ()
    lines: tuple[Fired, ...] = ()
    pierced: int = 0
    steps: tuple[DamageStep, ...] = ()
    riposte: int | None = None  # None if the target does not strike back at all.

    @property
    def damage(self) -> int:
        return self.steps[-1].damage if self.steps else 0


def strike(core: Core, attack: Attack, dice: DiceSource, *, critical: bool | None = None) -> Blow:
    """Roll an attack. `critical` is the GM's word, which overrides the dice."""
    throw = core.throw(attack.modifiers, dice, "attack")
    effect_dice: Kept = ()
    if core.needs_effect_dice and attack.types:
        effect_dice = tuple(dice.roll(2, 6, "effect"))
        lines = fired_lines(attack.felt_types, effect_dice, effect_value(attack.ability))
    else:
        lines = fired_lines(attack.felt_types, throw.kept, core.value_for(attack.ability))
    pierced = _pierced(attack, lines)
    defence = attack.defence - pierced
    aim = core.aim(throw.kept, attack.modifiers, defence)
    if not aim.lands:
        aim = core.aim(throw.kept, attack.modifiers, attack.defence)
        return Blow(throw, aim, effect_dice, riposte=_riposte(core, attack, aim))
    if critical is not None:
        aim = replace(aim, critical=critical)
    steps = _damage(core, attack, aim, lines, defence, dice)
    return Blow(throw, aim, effect_dice, lines, pierced, tuple(steps))


def attack_odds(core: Core, attack: Attack) -> dict[Outcome, Fraction]:
    # Where the attack's own dice pick the line, defence does not decide the hit.
    types, value = attack.felt_types, effect_value(attack.ability)
    piercings = Counter({0: 36})
    if types and attack.defence > 0:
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
    if attack.types and not attack.felt_types:
        return [DamageStep("immune", 0, 0)]
    steps = core.damage(aim, attack.ability, attack.weapon, defence, dice)
    if attack.metal_armour and at_once(lines, DoubleOnMetal):
        steps.append(DamageStep("metal", 2, steps[-1].damage * 2))
    for extra in at_once(lines, ExtraDamage):
        steps.append(DamageStep("extra", extra.amount, steps[-1].damage + extra.amount))
    if aim.critical and core.critical_doubles:
        steps.append(DamageStep("critical", 2, steps[-1].damage * 2))
    return steps
