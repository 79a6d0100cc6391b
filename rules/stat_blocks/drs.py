"""The French DRS gives what its site works the figures out from: hit dice, armour and training."""

from typing import Any

from rules.adventure.skills import skill_named
from rules.folding import folded
from rules.stat_blocks.abilities import Abilities
from rules.stat_blocks.printed import modifier_of
from rules.stat_blocks.values import at, fields_of, list_of, proficiency, text_of, whole_of
from rules.stat_blocks.words import ABILITY

HIT_DIE = {"TP": 4, "P": 6, "M": 8, "G": 10, "TG": 12, "Gig": 20}
# Each with its class, and the most that agility adds.
ARMOURS = {
    "": (10, 99),
    "armure du mage": (10, 99),
    "armure naturelle": (10, 99),
    "armure matelassee": (11, 99),
    "armure de cuir": (11, 99),
    "armure de cuir cloute": (12, 99),
    "armure de peau": (12, 2),
    "chemise de maille": (13, 2),
    "chemise de mailles": (13, 2),
    "armure d'ecailles": (14, 2),
    "cuirasse": (14, 2),
    "demi-plate": (15, 2),
    "armure annelee": (14, 0),
    "broigne": (14, 0),
    "cotte de mailles": (16, 0),
    "clibanion": (17, 0),
    "harnois": (18, 0),
}
MOVES = {"walk": "", "climb": "escalade", "burrow": "fouissement", "swim": "nage", "fly": "vol"}
SENSES = {
    "darkvision": "vision dans le noir",
    "blindsight": "vision aveugle",
    "tremorsense": "perception des vibrations",
    "truesight": "vision parfaite",
}
LISTS = {
    "resistances": "damage type resistances",
    "vulnerabilities": "damage type vulnerabilities",
    "immunities": "damage type immunities",
    "conditions": "condition immunities",
}


def figures_of_drs(fields: dict[str, Any], abilities: Abilities) -> dict[str, str]:
    """As its site prints them. The names of `fields` are in lower case, with spaces."""
    modifiers = {str(key): modifier_of(score) for key, score in abilities.scores.items()}
    size = text_of(fields.get("size"))
    kind = text_of(fields.get("type")) + (f" de taille {size}" if size else "")
    figures = {
        "description": text_of([kind, fields.get("alignment")]),
        "hp": text_of(fields.get("custom hp")) or _hit_dice(fields, size, modifiers.get("con")),
        "armour_class": _armour_class(fields.get("ac"), modifiers.get("agi")),
        "speed": text_of(fields.get("custom movement")) or _lengths(fields.get("movement"), MOVES),
        "senses": _lengths(fields.get("senses"), SENSES),
        "saves": "",
        "skills": "",
    }
    for name, field in LISTS.items():
        listed = "; ".join(map(text_of, list_of(fields.get(field))))
        figures[name] = listed.replace("c-p-t-", "contondants, perforants et tranchants : ")
    bonus = whole_of(fields.get("proficiency bonus")) or proficiency(fields.get("challenge"))
    if bonus and len(modifiers) == 6:
        saved = (
            (it, ABILITY.whole(it)) for it in map(text_of, list_of(fields.get("saving throws")))
        )
        figures["saves"] = ", ".join(f"{it} {modifiers[key] + bonus:+}" for it, key in saved if key)
        figures["skills"] = text_of(
            [_skill(it, modifiers, bonus) for it in list_of(fields.get("skills"))]
        )
    return figures


def _hit_dice(fields: dict[str, Any], size: str, constitution: int | None) -> str:
    count = whole_of(fields.get("hit dice count"))
    sides = whole_of(fields.get("hit die size")) or HIT_DIE.get(size)
    if not (count and sides) or constitution is None:
        return ""
    return str(max(1, count * (sides + 1) // 2 + count * constitution))


def _armour_class(armour: Any, agility: int | None) -> str:
    kind = folded(text_of(at(armour, "armorType")))
    if kind == "custom" or not isinstance(armour, dict | None):
        return text_of(at(armour, "value") or armour)
    if kind not in ARMOURS or agility is None:
        return ""
    base, most = ARMOURS[kind]
    natural = whole_of(at(armour, "value")) or 0 if kind == "armure naturelle" else 0
    shield = 2 if at(armour, "hasShield") else 0
    return str(base + natural + (min(agility, most) if most else 0) + shield)


def _lengths(given: Any, names: dict[str, str]) -> str:
    lengths = ((name, text_of(fields_of(given).get(key))) for key, name in names.items())
    return ", ".join(f"{name} {length} m".strip() for name, length in lengths if length)


def _skill(given: Any, modifiers: dict[str, int], bonus: int) -> str:
    if not (skill := skill_named(text_of(at(given, "name")))):
        return ""
    total = modifiers[skill.ability] + bonus * (2 if at(given, "isExpert") else 1)
    stated = whole_of(at(given, "value")) if at(given, "invalid") else None
    return f"{skill.names[1]} {total if stated is None else stated:+}"
