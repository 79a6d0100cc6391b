"""The abilities, saves and skills that adventures name, whatever game they were written for."""

from dataclasses import dataclass

from rules.adventure.plain import folded
from rules.packs.base import Ability

_ABILITIES: dict[Ability, str] = {
    "str": "strength, str, force",
    "agi": "dexterity, dex, agility, agi, dexterite, agilite",
    "con": "constitution, con",
    "int": "intelligence, int",
    "wil": "wisdom, wis, willpower, wil, sagesse, sag, volonte",
    "cha": "charisma, cha, charisme",
}
ABILITIES = {name: key for key, names in _ABILITIES.items() for name in names.split(", ")}
# These are common words too, unless they are in capitals. Chroniques Oubliées has PER.
IN_CAPITALS: dict[str, Ability] = {"for": "str", "vol": "wil", "per": "wil"}
# Their name is enough to make a roll a save.
SAVES: dict[str, Ability] = {
    "fortitude": "con",
    "fort": "con",
    "vigueur": "con",
    "vig": "con",
    "will": "wil",
    "reflex": "agi",
    "ref": "agi",
    "reflexes": "agi",
    "reflexe": "agi",
}
_DANGERS: dict[Ability, str] = {
    "con": "poison, poisons, death, mort, disease, paralysis, paralysie, paralyzation",
    "str": "petrification, petrify, stone",
    "agi": "breath, souffle, souffles, wand, wands, baguettes, rays, blast",
    "wil": "spell, spells, magic, sort, sorts, sortileges, magie, fear, peur",
}
DANGERS = {name: key for key, names in _DANGERS.items() for name in names.split(", ")}


@dataclass(frozen=True)
class Skill:
    ability: Ability  # The usual one.
    names: tuple[str, ...]  # In English, then in French, then its other names.


_SKILLS: dict[Ability, tuple[str, ...]] = {
    "str": (
        "Athletics, Athlétisme, Athletic",
        "Climb, Escalade, Climbing",
        "Swim, Natation, Swimming",
        "Jump, Saut",
    ),
    "agi": (
        "Acrobatics, Acrobaties, Acrobatie, Acrobatic, Tumble, Balance, Équilibre",
        "Stealth, Discrétion, Furtivité, Hide, Move Silently, Déplacement silencieux, Sneak",
        "Sleight of Hand, Escamotage, Slight of Hand, Sleight-of-Hand, Pickpocket, Vol à la tire",
        "Thievery, Crochetage, Thieves' Tools, Thieves Tools, Thief's Tools, Outils de voleur",
        "Lockpicking, Serrurerie, Open Lock, Disable Device, Sabotage, Désamorçage, Larcin",
        "Escape Artist, Évasion",
        "Ride, Équitation",
    ),
    "con": ("Endurance, Endurance", "Concentration, Concentration"),
    "int": (
        "Arcana, Arcanes, Arcane, Spellcraft, Art de la magie",
        "History, Histoire",
        "Investigation, Investigation, Investigate, Search, Fouille, Enquête, Recherche",
        "Nature, Nature",
        "Religion, Religion",
        "Occultism, Occultisme",
        "Society, Société",
        "Crafting, Artisanat, Craft",
        "Knowledge, Connaissances, Connaissance, Lore, Savoir, Érudition",
        "Appraise, Estimation",
        "Linguistics, Linguistique",
        "Dungeoneering, Exploration souterraine",
    ),
    "wil": (
        "Perception, Perception, Spot, Listen, Détection, Vigilance, Observation",
        "Insight, Intuition, Perspicacité, Sense Motive, Psychologie, Empathie",
        "Medicine, Médecine, Heal, Premiers secours, Premiers soins, Soins",
        "Survival, Survie, Pistage, Orientation",
        "Animal Handling, Dressage, Handle Animal",
    ),
    "cha": (
        "Persuasion, Persuasion, Diplomacy, Diplomatie, Négociation",
        "Deception, Tromperie, Supercherie, Duperie, Bluff, Baratin, Mensonge",
        "Intimidation, Intimidation, Intimidate",
        "Performance, Représentation, Perform, Art du spectacle",
        "Disguise, Déguisement",
        "Streetwise, Renseignements, Gather Information",
        "Seduction, Séduction",
    ),
}
SKILLS = {
    folded(name): Skill(ability, tuple(names.split(", ")))
    for ability, skills in _SKILLS.items()
    for names in skills
    for name in names.split(", ")
}


def skill_named(name: str) -> Skill | None:
    return SKILLS.get(" ".join(folded(name).split()))


def skill_names(name: str) -> frozenset[str]:
    """Folded, with those that mean the same: a sheet's Insight is the text's Perspicacité."""
    skill = skill_named(name)
    return frozenset(map(folded, skill.names if skill else [name]))
