"""A sheet as a pack would write it: the reverse of `making`."""

import json
import re
from collections.abc import Collection

from campaign.content.rulebook import rulebook
from campaign.content.shelf import key_for, names_of
from campaign.creatures.gear.written import written_item
from campaign.creatures.making import SHARED
from campaign.creatures.resources.models import Resource
from campaign.creatures.sheets.abilities import sheet_values
from campaign.creatures.sheets.models import Creature, Skill
from campaign.creatures.sheets.scaling import defence_on_a_d20
from campaign.creatures.sheets.totals import defence_of
from campaign.table.models import Facts
from rules.armour import scaled_defence
from rules.cores.d20 import D20
from rules.packs import CreatureSpec


def as_an_entry(creature: Creature) -> Facts:
    """Unhurt and rested, and with no key. It holds the GM's notes."""
    core, values = rulebook().core, sheet_values(creature)
    modifiers = {key: core.modifier(value) for key, value in values.items()}
    types = names_of("damage_types")
    seldom = {
        "scores": {key: it for key, it in values.items() if it != core.value_for(modifiers[key])},
        "armour_class": _armour_class(creature, modifiers["agi"]),
        "concept": creature.concept,
        "description": creature.description,
        "saves": {
            key: modifiers[key] + bonus + creature.training(core, key in creature.trained_saves)
            for key, bonus in creature.save_bonuses.items()
        },
        "trained_saves": creature.trained_saves,
        "resistances": [key for key in creature.resistances if key in types],
        "vulnerabilities": [key for key in creature.vulnerabilities if key in types],
        "resources": [_resource(each) for each in creature.resources],
        "traits": [{"name": each.name, "text": each.text} for each in creature.traits],
    }
    return {
        "name": re.sub(r" \d+$", "", creature.real_name),  # The number of a copy.
        "hp": creature.hp_max,
        "defence": creature.own_defence,
        "modifiers": {key: modifier for key, modifier in modifiers.items() if modifier},
        "notes": "\n\n".join(filter(None, (creature.gm_notes, creature.notes))),
        "gear": [written_item(item) for item in creature.gear],
        "skills": [_skill(each) for each in creature.known_skills],
        "immune_to_types": _immunities(creature, "type", types),
        "immune_to_statuses": _immunities(creature, "status", names_of("statuses")),
        **{name: getattr(creature, name) for name in SHARED},
        **{name: value for name, value in seldom.items() if value},
    }


def spec_of(creature: Creature) -> CreatureSpec:
    """With no notes, so that its player may have it. Raises pydantic's `ValidationError`."""
    written = as_an_entry(creature) | {"key": key_for(creature.kind_key), "notes": ""}
    return CreatureSpec.model_validate_json(json.dumps(written))


def _armour_class(creature: Creature, agility: int) -> int | None:
    """Where its defence was written for a d20, and has not been set since on another core."""
    on_a_d20 = defence_on_a_d20(creature)
    if on_a_d20 is None or scaled_defence(rulebook().core, on_a_d20) != defence_of(creature):
        return None
    return max(0, min(99, D20.bare_goal + agility + on_a_d20))


def _skill(skill: Skill) -> Facts:
    written = {"name": skill.name, "ability": skill.ability, "bonus": skill.bonus}
    return written | {"trained": True} if skill.trained else written


def _resource(resource: Resource) -> Facts:
    values = {name: getattr(resource, name) for name in ("most", "refill", "die", "recharge")}
    return {"name": resource.name, **{name: value for name, value in values.items() if value}}


def _immunities(creature: Creature, prefix: str, keys: Collection[str]) -> list[str]:
    return [key for key in keys if f"{prefix}-{key}" in creature.immunities]
