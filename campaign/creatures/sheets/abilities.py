"""The six abilities: what each core calls them, and what they add to a roll."""

from typing import TypedDict

from django.utils.translation import gettext, pgettext

from campaign.content.rulebook import rulebook
from campaign.creatures.rows import ABILITY_LABELS
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature
from campaign.table.models import Facts
from campaign.table.wording import in_language
from rules.cores import CORES, Core
from rules.modifiers import Modifier
from rules.options import CoreKey
from rules.packs import Text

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
