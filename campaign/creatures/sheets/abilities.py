"""The six abilities: what each core calls them, and what they add to a roll."""

import re
from collections.abc import Iterable
from typing import TypedDict

from django.utils.translation import gettext, pgettext

from campaign.content.rulebook import rulebook
from campaign.creatures.rows import ABILITY_LABELS
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature
from campaign.table.models import Facts
from campaign.table.wording import in_language
from rules.cores import CORES, Core
from rules.dice.scanner import fold
from rules.modifiers import Modifier
from rules.options import CoreKey
from rules.packs import Text
from rules.table_text import versions

# What a formula may call each, whatever the language of the screen.
ALIASES = {
    "str": ("STR", "FOR", "Strength", "Force"),
    "agi": ("AGI", "DEX", "Agility", "Agilité", "Dexterity", "Dextérité"),
    "con": ("CON", "Constitution"),
    "int": ("INT", "Intelligence"),
    "wil": ("WIL", "VOL", "WIS", "SAG", "Willpower", "Volonté", "Wisdom", "Sagesse"),
    "cha": ("CHA", "Charisma", "Charisme"),
}


class Naming(TypedDict, total=False):
    """What the abilities' names depend on. An entry stores it, to keep the names that it had."""

    core: CoreKey
    renamed: dict[str, Text]
    labels: CoreKey  # The table's core, where the roll uses another: a duel is always 2d10.


def naming() -> Naming:
    book = rulebook()
    renamed = {key: each.name for key, each in book.abilities.items()}
    return {"core": book.core.key, "renamed": renamed} if renamed else {"core": book.core.key}


def naming_in(replay: Facts) -> Naming:
    return {"core": replay["core"], "renamed": replay.get("renamed", {})}


def ability_label(naming: Naming, key: str) -> str:
    if renamed := naming.get("renamed", {}).get(key):
        return in_language(renamed)
    core = CORES[core_named(naming)]
    classic = {"agi": pgettext("ability", "DEX"), "wil": pgettext("ability", "WIS")}
    return classic[key] if core.classic_names and key in classic else str(ABILITY_LABELS[key])


def core_named(naming: Naming) -> CoreKey:
    return naming.get("labels") or naming["core"]


def defence_label(core: str) -> str:
    return gettext(CORES[core].defence_name)


def sheet_values(creature: Creature) -> dict[str, int]:
    return {key: getattr(creature, field) for key, field in ABILITY_FIELDS.items()}


def ability_part(core: Core, creature: Creature, key: str) -> Modifier:
    return Modifier("ability", key, core.modifier(getattr(creature, ABILITY_FIELDS[key])))


def formula_names(creature: Creature, more: Iterable[tuple[Text, int]] = ()) -> dict[str, int]:
    """Where two names are alike, the GM's name for an ability wins, and one of `more` loses."""
    book = rulebook()
    modifiers = {key: ability_part(book.core, creature, key).value for key in ALIASES}
    usual = {skill.name: skill.bonus for skill in creature.known_skills}
    usual |= {alias: modifiers[key] for key, aliases in ALIASES.items() for alias in aliases}
    renamed = _spelt_out((each.name, modifiers[key]) for key, each in book.abilities.items())
    names: dict[str, int] = {}
    for layer in (renamed, usual | {"RES": creature.defence}, _spelt_out(more)):
        taken = set(map(fold, names))
        names |= {name: value for name, value in layer.items() if fold(name) not in taken}
    return names


def _spelt_out(named: Iterable[tuple[Text, int]]) -> dict[str, int]:
    """In every language, but for a name that would read as dice or as a number."""
    return {
        name: value
        for text, value in named
        for name in versions(text).values()
        if not re.match(r"\d|d(\d|f?$)", fold(name))
    }
