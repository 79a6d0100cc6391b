"""The editor's words for the fields and choices of the pack format."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.resources.models import Refill
from campaign.creatures.sheets.models import SENSES, SEVERITY_LABELS
from campaign.creatures.statuses.inventing import DEEDS, ROLLS
from campaign.table.models import Facts
from campaign.world.camp.models import GEAR_STATES, SHELTERS
from campaign.world.camp.victims import POOL_LABELS
from campaign.world.time.skipping import UNIT_LABELS
from rules.packs import Content, ItemSpec
from rules.packs.rolls import SHARES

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
    "icon": _("Icon"),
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
    "RadiationSource.level": _("It reaches level"),
    "unbroken": _("Only if unbroken"),
    "unit_option": _("Its unit follows the table option"),
    "kind": _("Kind"),
    "quantity": _("Quantity"),
    "ItemSpec.ability": _("Rolled with"),
    "damage_types": _("Damage types"),
    "ItemSpec.status": _("Gives the status"),
    "ItemSpec.turns": _("For this many turns"),
    "saving": _("Unless saved with"),
    "concentration": _("Needs concentration"),
    "metal": _("Metal"),
    "ItemSpec.minutes": _("Burns for (minutes)"),
    "concept": _("Role"),
    "description": _("Size, type and challenge"),
    "emblem": _("Emblem"),
    "level": _("Level"),
    "experience": _("Experience that it is worth"),
    "HeroSpec.experience": _("Experience"),
    "armour_class": _("Armour class, as printed"),
    "scores": _("Ability scores"),
    "trained_saves": _("Trained saves"),
    "saves": _("Saves, as printed"),
    "attacks_per_turn": _("Attacks per turn"),
    "money": _("Purse"),
    "resources": _("Resources"),
    "traits": _("Traits"),
    "resistances": _("Resistances"),
    "vulnerabilities": _("Vulnerabilities"),
    "rolls": _("Saved rolls"),
    "trained": _("Trained"),
    "total": _("Total, as printed"),
    "left": _("Starts at"),
    "refill": _("Comes back"),
    "die": _("As a hit die: its sides"),
    "recharge": _("Recharges on a d6 of at least"),
    "formula": _("Formula"),
    "RollSpec.value": _("Rolled against"),
    "bands": _("Bands, from the lowest totals up"),
    "low_is_best": _("Low is best"),
    "replaces_checks": _("A tap on an ability or a skill rolls it"),
    "up_to": _("Up to the total"),
    "share": _("Or up to this share"),
    "Band.tone": _("Colour"),
    "shown": _("Amounts are shown in it"),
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
    "pitch": _("What the player reads"),
    "short": _("Abbreviation"),
    "Coin.value": _("Worth, in the smallest coin"),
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
    "Way.saves": _("Its success ends the danger"),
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
    "dome": _("The camp’s shelter"),
    "SetCamp.gear": _("Camp gear"),
    "item": _("Item"),
    "disease": _("Disease"),
    "Whisper.text": _("Message"),
    "Remember.text": _("Something to remember"),
}

# An item's other fields read as they do on a sheet.
LABELS |= {
    f"ItemSpec.{name}": getattr(Item._meta.get_field(name), "verbose_name", "")
    for name in ItemSpec.model_fields.keys() - LABELS.keys()
}

HINTS: dict[str, Any] = {
    "lasts": _("3, 1d4 or fight"),
    "GiveStatus.turns": _("3, 1d4 or fight"),
    "IgnoreDefence.amount": _("all of it"),
    "after": _("With no time, it kills"),
    "dice": "1d6",
    "harm": "2d6",
    "cost": _("A resource’s name"),
    "formula": _("2d6 + STR"),
    "RollSpec.value": _("A skill, for bands at its shares"),
    "up_to": _("Empty for the last"),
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
        "approach": _("Cannot move nearer to its source"),
        "concentration": _("Cannot concentrate"),
        "breathing": _("Cannot breathe"),
    },
    "tone": {"ember": _("Amber"), "cold": _("Blue"), "bad": _("Red"), "good": _("Green")},
    "icon": {
        "flame": _("Flame"),
        "flask": _("Flask"),
        "drop": _("Droplet"),
        "snowflake": _("Snowflake"),
        "bolt": _("Lightning bolt"),
        "bubbles": _("Bubbles"),
        "spiral": _("Spiral"),
        "sleep": _("Slumber"),
        "anchor": _("Anchor"),
        "chain": _("Chain"),
        "heart": _("Heart"),
        "mouth": _("Speech bubble"),
        "eye": _("Closed eye"),
        "nose": _("Nose"),
        "ear": _("Ear"),
        "question": _("Question mark"),
        "ghost": _("Ghost"),
        "fallen": _("Fallen figure"),
        "alarm": _("Warning sign"),
        "flag": _("Flag"),
        "apart": _("Parting arrows"),
        "skull": _("Skull"),
        "shield": _("Shield"),
        "moon": _("Moon"),
        "hourglass": _("Hourglass"),
        "up": _("Arrows up"),
        "down": _("Arrows down"),
        "spark": _("Spark"),
    },
    "role": {"duel": _("A lost duel"), "fall": _("A fall"), "airless": _("No air")},
    "ruling": {"status": _("Status"), "turns": _("Turns")},
    "severity": SEVERITY_LABELS,
    "unit": UNIT_LABELS,
    "unit_option": {
        "fallout_unit": _("Fresh fallout gives a level in"),
        "dump_unit": _("A waste dump gives a level in"),
    },
    "kind": dict(Item.Kind.choices),
    "area": dict(Item.Area.choices),
    "until": dict(Item.Until.choices),
    "refill": dict(Refill.choices),
    "share": {key: str(share) for key, share in SHARES.items()},
    "Band.tone": {"good": _("Green"), "mixed": _("Amber"), "bad": _("Red")},
    "sense": SENSES,
    "victim": POOL_LABELS,
    "strikes": {"one": _("One character"), "party": _("The party")},
    "gear": GEAR_STATES,
}


def names_for(model: type[Content], field: str) -> list[str]:
    """From the most particular."""
    return [*(f"{each.__name__}.{field}" for each in model.__mro__), field]


def word_for(words: dict[str, Any], model: type[Content], field: str) -> str:
    return str(next((words[name] for name in names_for(model, field) if name in words), ""))


def label_for(model: type[Content], written: Facts, field: str) -> str:
    if issubclass(model, ItemSpec) and field == "dice":
        return str(_("Damage") if written.get("kind") in Item.WEAPONS else _("Healing"))
    shelter = SHELTERS[rulebook().options.shelter][0]
    return str(shelter) if field == "dome" else word_for(LABELS, model, field)


def choices_for(field: str) -> dict[str, Any]:
    """Empty for an ability, whose words are the table's."""
    return SHELTERS[rulebook().options.shelter][1] if field == "dome" else CHOICES.get(field, {})
