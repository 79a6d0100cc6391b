"""What a sheet's skills and saves add to a roll, and the skills that the kit names."""

from functools import cache

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets.abilities import ability_part
from campaign.creatures.sheets.models import Creature, Skill
from campaign.table.searching import folded
from campaign.table.state.remembering import remembered
from campaign.table.wording import in_each_language, in_language
from rules.modifiers import Modifier, total_bonus
from rules.packs import NamedSkill
from rules.table_text import versions

# A field that names one or the other: "skill:Stealth", or "save:agi".
SKILL_PREFIX, SAVE_PREFIX = "skill:", "save:"
PART_NAMES = {"trained": pgettext_lazy("working", "trained"), "save": _("save")}


@remembered
def _kit_skills_by_name() -> dict[str, NamedSkill]:
    skills = rulebook().skills.values()
    return {folded(name): each for each in skills for name in versions(each.name).values()}


def kit_skill(name: str) -> NamedSkill | None:
    """By its name in any language."""
    return _kit_skills_by_name().get(folded(name))


def usual_name(name: str) -> str:
    """In the reader's language, if the kit names this skill."""
    known = kit_skill(name)
    return in_language(known.name) if known else name


def skill_called(creature: Creature, name: str) -> Skill | None:
    """A sheet's Discrétion is the kit's Stealth."""
    own = creature.known_skills if name else []
    if exact := next((each for each in own if each.name == name), None):
        return exact
    known = kit_skill(name) if own else None
    return next((each for each in own if known and kit_skill(each.name) is known), None)


def other_kit_skills(creature: Creature) -> list[NamedSkill]:
    """Those that its sheet does not list, by name."""
    listed = {known.key for each in creature.known_skills if (known := kit_skill(each.name))}
    others = (each for key, each in rulebook().skills.items() if key not in listed)
    return sorted(others, key=lambda each: folded(in_language(each.name)))


@cache
def _part_name(key: str) -> dict[str, str]:
    return in_each_language(PART_NAMES[key])


def _training_part(creature: Creature) -> Modifier:
    bonus = creature.training(rulebook().core)
    return Modifier("skill", _part_name("trained"), bonus, detail="trained")


def skill_parts(skill: Skill | None) -> list[Modifier]:
    if skill is None:
        return []
    own = [Modifier("skill", skill.name, skill.bonus)]
    if not skill.trained:
        return own
    return [_training_part(skill.creature), *(own if skill.bonus else ())]


def save_parts(creature: Creature, ability: str) -> list[Modifier]:
    parts = [_training_part(creature)] if ability in creature.trained_saves else []
    if bonus := creature.save_bonuses.get(ability):
        parts.append(Modifier("skill", _part_name("save"), bonus, detail="save"))
    return parts


def added_by_ability(creature: Creature, ability: str) -> int:
    """Nothing, on a core where the ability is what the dice are compared with."""
    core = rulebook().core
    return 0 if core.low_is_best else ability_part(core, creature, ability).value


def skill_total(skill: Skill) -> int:
    return added_by_ability(skill.creature, skill.ability) + skill.added(rulebook().core)


def save_total(creature: Creature, ability: str) -> int:
    return added_by_ability(creature, ability) + total_bonus(save_parts(creature, ability))
