"""The vocabulary of stat blocks, in English and French."""

import re
from collections.abc import Mapping
from typing import Generic, TypeVar

from rules.packs.base import Ability

T = TypeVar("T")
LOOSE = {each[0]: f"[{each}]" for each in ("éèe", "èée", "êe", "àa", "âa", "îi", "ôo", "'’‘")}
CLASS_OR_LETTER = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]|.")


def pattern(source: str) -> re.Pattern[str]:
    """Whatever the case and the apostrophe, and with accents or without, outside its classes."""
    loose = CLASS_OR_LETTER.sub(lambda it: LOOSE.get(it[0], it[0]), source)
    return re.compile(loose, re.IGNORECASE)


class Glossary(Generic[T]):
    """Patterns, each with what it stands for."""

    def __init__(self, words: Mapping[T, str]) -> None:
        self._meanings = list(words)
        self.any = f"(?:{'|'.join(words.values())})"
        self._pattern = pattern(rf"\b(?:{'|'.join(f'({each})' for each in words.values())})(?!\w)")

    def whole(self, text: str) -> T | None:
        found = self._pattern.fullmatch(text)
        return self._meaning(found) if found else None

    def within(self, text: str) -> list[tuple[T, re.Match[str]]]:
        return [(self._meaning(found), found) for found in self._pattern.finditer(text)]

    def _meaning(self, found: re.Match[str]) -> T:
        return self._meanings[(found.lastindex or 1) - 1]


ABILITY = Glossary[Ability](
    {
        "str": "strength|str|force|for",
        "agi": "dexterity|dextérité|dex|agility|agilité|agi",
        "con": "constitution|con",
        "int": "intelligence|int",
        "wil": "wisdom|wis|sagesse|sag|willpower|will?|volonté|vol",
        "cha": "charisma|charisme|cha",
    }
)
DAMAGE_TYPE = Glossary(
    {
        "bludgeoning": "bludgeoning|contondante?s?",
        "piercing": "piercing|perforante?s?|perçante?s?",
        "slashing": "slashing|tranchante?s?",
        "flame": "fire|feu",
        "frost": "cold|froid",
        "lightning": "lightning|foudre",
        "acid": "acide?s?",
        "poison": "poison",
        "necrotic": "necrotic|nécrotiques?",
        "radiant": "radiants?|radieux",
        "psychic": "psychic|psychiques?",
        "thunder": "thunder|tonnerre",
        "force": "force",
    }
)
PHYSICAL = ("bludgeoning", "piercing", "slashing")
CONDITION = Glossary(
    {
        "blinded": "blinded|aveuglée?s?",
        "charmed": "charmed|charmée?s?",
        "deafened": "deafened|assourdie?s?",
        "exhaustion": "exhaustion|exhausted|épuisement|épuisée?s?",
        "terrified": "frightened|effrayée?s?|terrorisée?s?|terrifiée?s?",
        "grappled": "grappled|agrippée?s?|empoignée?s?",
        "incapacitated": "incapacitated|neutralisée?s?|incapable d'agir",
        "invisible": "invisible",
        "paralysed": "paraly[sz]ed|paralysée?s?",
        "petrified": "petrified|pétrifiée?s?",
        "poisoned": "poisoned|empoisonnée?s?",
        "prone": "prone|à[ -]terre",
        "restrained": "restrained|entravée?s?",
        "stunned": "stunned|étourdie?s?",
        "unconscious": "unconscious|inconsciente?s?",
    }
)
COUNT = Glossary(
    {
        1: "one|once|une?|1",
        2: "two|twice|deux|2",
        3: "three|thrice|trois|3",
        4: "four|quatre|4",
        5: "five|cinq|5",
        6: "six|6",
        7: "seven|sept|7",
        8: "eight|huit|8",
    }
)

# The longer of two that start alike comes first.
LABELS = Glossary(
    {
        "armour_class": r"armou?r class|classe d'armure|ac|ca",
        "armour": "armou?r|armure",
        "hit_dice": "hit dice|dés de vie|hd|dv",
        "hp": "hit points?|hit protection|points? de (?:vie|protection)|hp|pv|pdv|pdp|pp",
        "speed": "speed|vitesses?(?: de déplacement)?|movement|move|mv|déplacement",
        "initiative": r"initiative|init",
        "saves": "saving throws?|saves|jets? de sauvegardes?|sauvegardes?",
        "skills": "skills?|compétences?",
        "vulnerabilities": (
            "(?:damage )?vulnerabilit(?:y|ies)|vulnérabilités?(?: (?:aux|contre les) dégâts)?"
        ),
        "resistances": "damage resistances?|résistances?(?: (?:aux|contre les) dégâts)?",
        "conditions": (
            "condition immunit(?:y|ies)|immunités? (?:aux |contre les |à l')(?:états?|conditions)"
        ),
        "immunities": "(?:damage )?immunit(?:y|ies)|immunités?(?: (?:aux|contre les) dégâts)?",
        "senses": "senses|sens",
        "languages": "languages?|langues?|langages?",
        "challenge": "challenge(?: rating)?|cr|(?:facteur de )?puissance|dangerosité|fp",
        "proficiency": "proficiency(?: bonus)?|bonus de maîtrise",
        "gear": "gear|equipment|équipement",
        "attacks": "attacks?|attaques?|att|atk|weapons?|armes?",
    }
)
# The headings inside a block.
PARTS = Glossary(
    {
        "others": (
            "(?:legendary|lair|mythic|villain) actions?|réactions?|regional effects"
            "|actions? (?:légendaires?|mythiques?|de repaire|d'antre)"
        ),
        "actions": "bonus actions?|actions?(?: bonus)?|attacks|attaques",
        "traits": (
            "(?:special )?(?:traits|abilities|features)|(?:capacités|aptitudes)(?: spéciales)?"
            "|spells|spellcasting|sorts"
        ),
        "figures": (
            r"stat(?:istic|istique)?s?(?: de combat)?|stat ?block|profil(?: de jeu)?|source text"
            "|caractéristiques|ability scores|attributes|defen[cs]es|combat stats"
        ),
    }
)
_SIZE = "tiny|small|medium|large|huge|gargantuan"
_KIND = (
    "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity"
    "|ooze|plant|undead|swarm|creature"
)
_FRENCH_KIND = (
    "aberration|bête|céleste|artificiel|créature|dragon|élémentaire|fée|fiélon|géant|humanoïde"
    "|humanoide|monstruosité|mort-vivant|plante|vase|nuée"
)
_ALIGNMENT = "unaligned|any |typically |lawful|neutral|chaotic"
SIZE_AND_TYPE = pattern(
    rf"^(?:{_SIZE}) [^.:,]{{3,60}}+, (?:{_ALIGNMENT})"
    r"|^[^.:,]{3,60}? de taille (?-i:TP|P|M|G|TG|Gig)\b|"
    rf"\b(?:{_SIZE})(?:(?:,| or| to|, or) (?:{_SIZE}|smaller|larger)){{0,3}}[, ]++(?:{_KIND})s?\b"
    rf"|\b(?:{_FRENCH_KIND})\b[^.:]{{0,60}}?\b(?:de taille \w|de (?:très )?\w+ taille)"
    rf"|\b(?:{_FRENCH_KIND})(?: \([^()]{{1,40}}\))?(?: de)?,? (?-i:TP|P|M|G|TG|Gig)(?:,| ou |$)"
)
