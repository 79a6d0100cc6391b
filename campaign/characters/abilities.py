"""The six abilities: what each core calls them, and what they add to a roll."""

from django.utils.translation import gettext, pgettext

from campaign.characters.models import ABILITY_FIELDS, ABILITY_LABELS, Creature
from rules.cores import Core
from rules.modifiers import Modifier

# What a formula may call each, whatever the language of the screen.
ALIASES = {
    "str": ("STR", "FOR", "Strength", "Force"),
    "agi": ("AGI", "DEX", "Agility", "Agilité", "Dexterity", "Dextérité"),
    "con": ("CON", "Constitution"),
    "int": ("INT", "Intelligence"),
    "wil": ("WIL", "VOL", "WIS", "SAG", "Willpower", "Volonté", "Wisdom", "Sagesse"),
    "cha": ("CHA", "Charisma", "Charisme"),
}


def ability_label(core: str, key: str) -> str:
    on_d20 = {"agi": pgettext("ability", "DEX"), "wil": pgettext("ability", "WIS")}
    return on_d20[key] if core == "d20" and key in on_d20 else str(ABILITY_LABELS[key])


def defence_label(core: str) -> str:
    return "RES" if core == "2d10" else gettext("protection")


def sheet_values(creature: Creature) -> dict[str, int]:
    return {key: getattr(creature, field) for key, field in ABILITY_FIELDS.items()}


def ability_part(core: Core, creature: Creature, key: str) -> Modifier:
    return Modifier("ability", key, core.modifier(sheet_values(creature)[key]))


def formula_names(core: Core, creature: Creature) -> dict[str, int]:
    names = {skill.name: skill.bonus for skill in creature.known_skills}
    for key, aliases in ALIASES.items():
        names |= dict.fromkeys(aliases, ability_part(core, creature, key).value)
    return names | {"RES": creature.defence}
