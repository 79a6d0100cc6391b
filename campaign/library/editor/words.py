"""The editor's words for the fields and choices of the pack format."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.camp.models import DOME_STATES, GEAR_STATES
from campaign.camp.victims import POOL_LABELS
from campaign.characters.models import SENSES, WOUND_FIELDS, Creature, Item
from campaign.clock.skipping import UNIT_LABELS
from campaign.statuses.inventing import DEEDS, ROLLS
from rules.packs import Content

# By "Model.field", or else by field.
LABELS: dict[str, Any] = {
    "name": _("Name"),
    "text": _("Description"),
    "notes": _("GM’s notes"),
    "effects": _("Effects"),
    "effect": _("Effect"),
    "rule": _("Its text in the rules reference"),
    "status": _("Status"),
    "ability": _("Ability"),
    "bonus": _("Bonus"),
    "severity": _("Severity"),
    "dice": _("Dice"),
    "minutes": _("Minutes"),
    "turns": _("Turns"),
    "amount": _("Amount"),
    "when": _("Applies to"),
    "value": _("Bonus or malus"),
    "edge": _("Advantage"),
    "what": _("Hindrance"),
    "Tick.amount": _("HP lost a turn"),
    "lasts": _("Lasts, in turns"),
    "tone": _("Colour"),
    "remedy": _("The action that ends it"),
    "cured_by_kit": _("A medical kit cures it"),
    "degrees": _("Degrees"),
    "smothers": _("Without breath, it kills"),
    "role": _("The rules give it after"),
    "ruling": _("Marked as a ruling"),
    "is_ruling": _("Marked as a ruling"),
    "save_is_ruling": _("Its save is marked as a ruling"),
    "save": _("Saved with"),
    "base": _("Base line"),
    "plus": _("Line +"),
    "plus_plus": _("Line ++"),
    "at_once": _("At once"),
    "unless_saved": _("Unless saved"),
    "save_edge": _("Advantage on the save"),
    "survival": _("Successes needed to survive"),
    "difficult": _("Difficult: half speed"),
    "symptoms": _("What its victim feels"),
    "power": _("Power"),
    "damage": _("Damage"),
    "incubation_hours": _("Incubation (hours)"),
    "interval_hours": _("Between tests (hours)"),
    "virulence": _("Virulence"),
    "airborne": _("Airborne"),
    "after": _("After"),
    "unit": _("Unit"),
    "level": _("It reaches level"),
    "unbroken": _("Only if unbroken"),
    "unit_option": _("Its unit follows the table option"),
    "kind": _("Kind"),
    "quantity": _("Quantity"),
    "Thing.ability": _("Rolled with"),
    "damage_types": _("Damage types"),
    "Thing.status": _("Gives the status"),
    "Thing.turns": _("For this many turns"),
    "saving": _("Unless saved with"),
    "concentration": _("Needs concentration"),
    "metal": _("Metal"),
    "Thing.minutes": _("Burns for (minutes)"),
    "hp": _("Hit points"),
    "defence": _("Own defence"),
    "modifiers": _("Modifiers"),
    "carries": _("Items from the library"),
    "gear": _("Its own weapons and gear"),
    "skills": _("Skills"),
    "immune_to_types": _("Immune to damage types"),
    "immune_to_statuses": _("Immune to statuses"),
    "speed": _("Speed (m)"),
    "sense": _("Aims by"),
    "darkvision": _("Darkvision (m)"),
    "blindsight": _("Blindsight"),
    "boss": _("Boss"),
    "psychic": _("Can start a psychic duel"),
    "start": _("Starts at"),
    "most": _("Maximum"),
    "on_enemies": _("Enemies have it too"),
    "AbilityName.key": _("Ability"),
    "rows": _("Rows"),
    "no_repeat": _("A row is drawn only once"),
    "aloud": _("Text to read aloud"),
    "weight": _("Weight in the night table"),
    "ways": _("Ways out"),
    "outcomes": _("Consequences"),
    "victim": _("Its victim, by order of preference"),
    "to_victim": _("What the victim reads"),
    "hunt": _("A creature hunts by sound"),
    "branch": _("A story branch"),
    "Way.ability": _("Rolled with"),
    "Way.sense": _("Needs"),
    "costs_item": _("It costs an item"),
    "saves": _("Its success ends the danger"),
    "success": _("Read on a success"),
    "failure": _("Read on a failure"),
    "Way.effects": _("Effects of a success"),
    "Outcome.text": _("Text to read aloud"),
    "strikes": _("It strikes"),
    "creature": _("Creature"),
    "steps": _("Its steps, from afar"),
    "day": _("Suggested on day"),
    "milestone_text": _("Or once this has happened"),
    "met": _("If the party has met the event"),
    "unmet": _("If it has not"),
    "dome": _("Dome"),
    "SetCamp.gear": _("Camp gear"),
    "item": _("Item"),
    "disease": _("Disease"),
    "Whisper.text": _("Message"),
    "Remember.text": _("Something to remember"),
}

HINTS: dict[str, Any] = {
    "lasts": _("3, 1d4 or fight"),
    "GiveStatus.turns": _("3, 1d4 or fight"),
    "IgnoreDefence.amount": _("all of it"),
    "after": _("With none, it kills"),
    "dice": "1d6",
}

CHOICES: dict[str, Any] = {
    "effect": {
        "modify": _("A bonus or a malus"),
        "forbid": _("A hindrance"),
        "tick": _("Hit points lost each turn"),
        "crawl": _("Can only crawl"),
        "control": _("Obeys its source"),
        "status": _("A status"),
        "extra_damage": _("Extra damage"),
        "ignore_defence": _("Ignores defence"),
        "double_on_metal": _("Double damage on metal armour"),
        "dead": _("Death"),
        "gear_destroyed": _("Armour or shield destroyed"),
        "harm": _("Hit points lost"),
        "item": _("An item gained"),
        "infect": _("A disease"),
        "whisper": _("A private message"),
        "fact": _("A story fact"),
        "camp": _("The camp changes"),
        "no_rest": _("No rest tonight"),
        "damage_item": _("Gear damaged"),
        "spoil_supplies": _("Half the supplies lost"),
        "hunter_leaves": _("The hunter leaves"),
        "hunter_dies": _("The hunter dies"),
    },
    "when": {
        **ROLLS,
        "against_source": _("Rolls against its source"),
        "attacked_melee": _("Melee attacks against it"),
        "attacked_ranged": _("Ranged attacks against it"),
    },
    "what": {
        **DEEDS,
        "turn": _("Loses its turn"),
        "errands": _("Can only fight, or end it"),
        "betrayal": _("Cannot attack its source"),
        "concentration": _("Cannot concentrate"),
        "breathing": _("Cannot breathe"),
    },
    "tone": {"ember": _("Amber"), "cold": _("Blue"), "bad": _("Red"), "good": _("Green")},
    "role": {"duel": _("A lost duel"), "fall": _("A fall"), "airless": _("No air")},
    "ruling": {"status": _("Status"), "turns": _("Turns")},
    "severity": {
        key: getattr(Creature._meta.get_field(field), "verbose_name", key)
        for key, field in WOUND_FIELDS.items()
    },
    "unit": UNIT_LABELS,
    "unit_option": {
        "fallout_unit": _("Fresh fallout gives a level in"),
        "dump_unit": _("A waste dump gives a level in"),
    },
    "kind": dict(Item.Kind.choices),
    "sense": SENSES,
    "victim": POOL_LABELS,
    "strikes": {"one": _("One character"), "party": _("The party")},
    "dome": DOME_STATES,
    "gear": GEAR_STATES,
}

# Folded away, unless they are in use.
SELDOM = {
    *("rule", "smothers", "role", "degrees", "ruling", "is_ruling", "save_is_ruling"),
    *("unit_option", "victim", "hunt", "branch", "Way.sense", "costs_item", "saves"),
    *("skills", "immune_to_types", "immune_to_statuses", "speed", "Beast.sense", "darkvision"),
    *("blindsight", "boss", "psychic"),
}


def names_for(model: type[Content], field: str) -> list[str]:
    """From the most particular."""
    return [*(f"{each.__name__}.{field}" for each in model.__mro__), field]


def word_for(words: dict[str, Any], model: type[Content], field: str) -> str:
    return str(next((words[name] for name in names_for(model, field) if name in words), ""))
