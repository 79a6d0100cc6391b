"""The columns of a CSV file of creatures or of items, and what their cells become."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.utils.translation import gettext_lazy

from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.abilities import ALIASES
from campaign.creatures.sheets.models import SENSES
from campaign.library.importers.roster_figures import ability, distance
from campaign.table.wording import in_each_language
from rules.stat_blocks.figures import armour_class_in, hit_points_in
from rules.table_headings import plain_heading

YES = frozenset({"yes", "y", "true", "oui", "o", "vrai", "x", "1", "✓"})
NO = frozenset({"no", "n", "false", "non", "faux", "0"})
KIND_WORDS = {
    "melee": "weapon|arme|mêlée|corps à corps|arme de corps à corps|contact",
    "ranged": "distance|à distance|tir",
    "armour": "armor",
    "spell": "sort",
    "food": "nourriture",
    "water": "eau",
    "light": "lumière",
    "other": "autre|divers|gear|équipement",
    "consumable": "potion",
}


@dataclass(frozen=True)
class Column:
    path: tuple[str | int, ...]  # In the entry.
    headings: str  # Between pipes. A template has the first, or in French the second.
    # What it cannot make sense of stays as typed, and the pack's check says why.
    read: Callable[[str], Any] = str
    example: object = ""
    telling: bool = False  # A random table would not have it.
    in_template: bool = True


def whole(cell: str) -> int | str:
    written = "".join(cell.split()).replace("−", "-")
    number = re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,]0{1,2})?(?:min|pv|hp)?", written, re.IGNORECASE)
    return int(number[1]) if number else cell


def hit_points(cell: str) -> int | str:
    """As in "19 (3d8 + 6)" or "19/19". Dice alone give their mean."""
    number = whole(cell)
    return number if isinstance(number, int) else hit_points_in(cell) or cell


def armour_class(cell: str) -> int | str:
    number = whole(cell)
    return number if isinstance(number, int) else armour_class_in(cell) or cell


def damage(cell: str) -> str:
    """As in "5 (1d6 + 2) slashing"."""
    stated = re.fullmatch(r"[0-9]+ ?\(([-+0-9dD ]+)\)[^0-9]*|([-+0-9dD ]*[0-9]) [^\W\d]{4,}", cell)
    return stated[1] or stated[2] if stated else cell


def yes_or_no(cell: str) -> bool | str:
    word = plain_heading(cell)
    return word in YES if word in YES | NO else cell


def several(cell: str) -> list[str]:
    return [name.strip() for name in re.split(r"[,;/|\n]", cell) if name.strip()]


def ranked(cell: str) -> dict[str, int]:
    """As in "Fire+, Acid"."""
    names = {name: name.rstrip("+ ") for name in several(cell)}
    return {bare: name.count("+", len(bare)) for name, bare in names.items()}


def one_of(words: Callable[[], Mapping[str, Iterable[str]]]) -> Callable[[str], str]:
    @cache
    def keys() -> dict[str, str]:
        return {plain_heading(word): key for key, each in words().items() for word in (key, *each)}

    return lambda cell: keys().get(plain_heading(cell), cell)


def _kinds() -> dict[str, list[str]]:
    return {
        key: [*in_each_language(label).values(), *KIND_WORDS.get(key, key).split("|")]
        for key, label in Item.Kind.choices
    }


ability_key = one_of(lambda: ALIASES)
kind = one_of(_kinds)
sense = one_of(lambda: {key: in_each_language(label).values() for key, label in SENSES.items()})

ATTACK = ("gear", 0)
CREATURE = "Name|Nom|creature|monster|monstre|creature name|monster name|npc|pnj|enemy|ennemi"
HIT_POINTS = "HP|PV|hit points|hitpoints|points de vie|pdv|max hp|hp max|pv max|health"
ARMOUR_CLASS = "ac|ca|armor class|armour class|classe d’armure"
FRENCH_ABILITIES = ("FOR", "AGI", "CON", "INT", "VOL", "CHA")
ABILITIES = [
    Column(("modifiers", key), "|".join((names[0], french, *names)), ability, 1, telling=True)
    for (key, names), french in zip(ALIASES.items(), FRENCH_ABILITIES, strict=True)
]
# Columns that are read as a stat block's lines are.
PRINTED = {
    "size": "size|taille",
    "type": "type|creature type|type de créature",
    "alignment": "alignment|alignement|align",
    "saves": "saving throws|saves|jets de sauvegarde|sauvegardes",
    "skills": "skills|compétences",
    "resistances": "resistances|damage resistances|résistances aux dégâts",
    "vulnerabilities": (
        "vulnerabilities|damage vulnerabilities|vulnérabilités|vulnérabilités aux dégâts"
    ),
    "immunities": "immunities|damage immunities|immunités|immunités aux dégâts",
    "conditions": "condition immunities|immunités aux états",
    "senses": "senses",
    "languages": "languages|langues",
    "challenge": "cr|challenge|challenge rating|fp|puissance|dangerosité|facteur de puissance",
    "traits": "traits|special abilities|capacités",
    "actions": "actions",
    "attacks": "attacks|attaques",
    "others": "legendary actions|actions légendaires",
    "reactions": "reactions",
}
CREATURES = (
    Column(("name",), CREATURE, example=gettext_lazy("Marsh wolf")),
    Column(("hp",), HIT_POINTS, hit_points, 9, telling=True),
    Column(("defence",), "Defence|Défense|defense|def|res|protection", whole, 1),
    Column(("armour_class",), ARMOUR_CLASS, armour_class, telling=True, in_template=False),
    Column(("armour",), "armor|armour|armure", armour_class, in_template=False),
    *ABILITIES,
    Column((*ATTACK, "name"), "Attack|Attaque|weapon|arme", example=gettext_lazy("Fangs")),
    Column((*ATTACK, "bonus"), "Attack bonus|Bonus d’attaque|bonus|to hit", whole, 1),
    Column((*ATTACK, "dice"), "Damage|Dégâts|dice|dés", damage, "1d6"),
    Column((*ATTACK, "damage_types"), "Damage types|Types de dégâts|damage type", ranked),
    Column(("speed",), "Speed|Vitesse|déplacement|move|movement|mouvement", distance, 12),
    Column(("sense",), "Sense|Sens", sense, SENSES["smell"]),
    Column(("darkvision",), "Darkvision|Vision dans le noir", distance, 18),
    Column(("blindsight",), "Blindsight|Vision aveugle", yes_or_no),
    Column(("boss",), "Boss|Boss", yes_or_no),
    Column(("psychic",), "Psychic|Psychique", yes_or_no),
    Column(("carries",), "Carries|Porte|items|objets|equipment|équipement", several),
    Column(("immune_to_types",), "Immune to types|Immunité aux types", several),
    Column(("immune_to_statuses",), "Immune to statuses|Immunité aux états", several),
    Column(("notes",), "Notes|Notes|note|description|text|texte"),
    *(Column(("printed", name), headings, in_template=False) for name, headings in PRINTED.items()),
)
ITEMS = (
    Column(("name",), "Name|Nom|item|objet|spell|sort", example=gettext_lazy("Harpoon")),
    Column(("kind",), "Kind|Type|category|catégorie", kind, Item.Kind.RANGED.label, telling=True),
    Column(("quantity",), "Quantity|Quantité|qty|qté", whole, 1, telling=True),
    Column(("bonus",), "Bonus|Bonus", whole, 1, telling=True),
    Column(("dice",), "Damage|Dégâts|dice|dés|healing|soins", example="1d8", telling=True),
    Column(("ability",), "Ability|Caractéristique|carac", ability_key, "AGI"),
    Column(("damage_types",), "Damage types|Types de dégâts|damage type|type de dégâts", ranked),
    Column(("status",), "Status|État|statut"),
    Column(("turns",), "Turns|Tours", whole),
    Column(("saving",), "Save|Sauvegarde|saving", ability_key),
    Column(("concentration",), "Concentration|Concentration", yes_or_no),
    Column(("metal",), "Metal|Métal", yes_or_no, "x"),
    Column(("minutes",), "Minutes|Minutes", whole),
    Column(("text",), "Description|Description|text|texte|notes|note"),
)
COLUMNS = {"creatures": CREATURES, "items": ITEMS}
