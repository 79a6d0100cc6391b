"""The six abilities: their keys in the rules, their columns, and the names that people use."""

from dataclasses import dataclass

from django.utils.translation import pgettext_lazy

from campaign.characters.models import Creature


@dataclass(frozen=True)
class Ability:
    field: str
    label: object
    # What a formula may call it, whatever the language of the screen.
    aliases: tuple[str, ...]


ABILITIES = {
    "str": Ability(
        "strength", pgettext_lazy("ability", "STR"), ("STR", "FOR", "Strength", "Force")
    ),
    "agi": Ability(
        "agility",
        pgettext_lazy("ability", "AGI"),
        ("AGI", "DEX", "Agility", "Agilité", "Dexterity", "Dextérité"),
    ),
    "con": Ability("constitution", pgettext_lazy("ability", "CON"), ("CON", "Constitution")),
    "int": Ability("intelligence", pgettext_lazy("ability", "INT"), ("INT", "Intelligence")),
    "wil": Ability(
        "willpower",
        pgettext_lazy("ability", "WIL"),
        ("WIL", "VOL", "WIS", "SAG", "Willpower", "Volonté", "Wisdom", "Sagesse"),
    ),
    "cha": Ability("charisma", pgettext_lazy("ability", "CHA"), ("CHA", "Charisma", "Charisme")),
}

ABILITY_CHOICES = [(key, ability.label) for key, ability in ABILITIES.items()]


def ability_value(creature: Creature, key: str) -> int:
    return int(getattr(creature, ABILITIES[key].field))


def formula_names(creature: Creature) -> dict[str, int]:
    names = {skill.name: skill.bonus for skill in creature.known_skills}
    for key, ability in ABILITIES.items():
        names |= dict.fromkeys(ability.aliases, ability_value(creature, key))
    return names | {"RES": creature.defence}
