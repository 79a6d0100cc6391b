"""Shorthand for the parts of a roll."""

from rules.attacks import Attack, strike
from rules.cores import core_of
from rules.damage import Ranked
from rules.dice import EnteredDice, parse
from rules.modifiers import Modifier
from rules.options import Options
from rules.packs.built_in import built_in_pack

TYPES = {each.key: each for each in built_in_pack().damage_types}


def core(key="2d10", **options):
    return core_of(Options(core=key, **options))


def parts(ability=0, bonus=0, edges=(), defence=0, dodge=0):
    return (
        Modifier("ability", value=ability),
        Modifier("situation", value=bonus),
        *(Modifier("status", edge=edge) for edge in edges),
        Modifier("dodge", value=-dodge),
        Modifier("defence", value=-defence),
    )


def attack(ability=0, bonus=0, edges=(), defence=0, dodge=0, weapon="1d6", types=None, **more):
    ranked = tuple(Ranked(TYPES[key], rank) for key, rank in (types or {}).items())
    modifiers = parts(ability, bonus, edges, defence, dodge)
    return Attack(modifiers, weapon=parse(weapon), types=ranked, **more)


def blow(rules, faces, critical=None, **terms):
    """`faces` are the attack's, then the effect dice, then the damage: all must be used."""
    dice = EnteredDice(faces)
    struck = strike(rules, attack(**terms), dice, critical=critical)
    dice.finish()
    return struck
