"""A sheet's skills, saves and resistances, and the dialog that edits its less common figures."""

from typing import TypedDict

from django.http import HttpRequest

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access, skills
from campaign.creatures.sheets.abilities import ability_label, naming
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature, Skill
from campaign.creatures.sheets.panels import Named, named, sheet, sheet_parts
from campaign.creatures.sheets.training import TOLERANCES
from campaign.table.actions import SEATED
from campaign.table.models import Facts
from campaign.table.panels import fragment
from campaign.table.view import View
from campaign.table.wording import in_language


class SheetSkill(Named):
    ability: str
    bonus: int
    trained: bool
    ability_label: str
    added: int  # To its ability: its bonus and its training.
    total: int


class OtherSkill(TypedDict):
    name: str
    total: int


class SheetSave(TypedDict):
    key: str
    label: str
    trained: bool
    total: int


class Figures(TypedDict):
    skills: list[SheetSkill]
    other_skills: list[OtherSkill]  # The kit's, which roll their bare ability.
    saves: list[SheetSave]  # None where they are plain checks.
    resistances: list[str]
    vulnerabilities: list[str]


def _skill(skill: Skill) -> SheetSkill:
    return {
        **named(skill),
        "ability": skill.ability,
        "bonus": skill.bonus,
        "trained": skill.trained,
        "ability_label": ability_label(naming(), skill.ability),
        "added": skill.added(rulebook().core),
        "total": skills.skill_total(skill),
    }


def _saves(creature: Creature) -> list[SheetSave]:
    return [
        {
            "key": key,
            "label": ability_label(naming(), key),
            "trained": key in creature.trained_saves,
            "total": skills.save_total(creature, key),
        }
        for key in ABILITY_FIELDS
    ]


def _type_names(keys: list[str]) -> list[str]:
    return [in_language(each.name) for key, each in rulebook().damage_types.items() if key in keys]


@sheet_parts.listen(31)
def _figures(view: View, creature: Creature) -> Figures:
    others = skills.other_kit_skills(creature)
    has_saves = others or creature.trained_saves or creature.save_bonuses
    return {
        "skills": [_skill(each) for each in creature.known_skills],
        "other_skills": [
            {"name": in_language(it.name), "total": skills.added_by_ability(creature, it.ability)}
            for it in others
        ],
        "saves": _saves(creature) if has_saves else [],
        "resistances": _type_names(creature.resistances),
        "vulnerabilities": _type_names(creature.vulnerabilities),
    }


@fragment("skill", "creatures/sheets/skill_form.html", by=SEATED)
def skill_form(view: View, request: HttpRequest) -> Facts:
    """Fetched when its row is opened."""
    skill = access.owned_row(Skill, view.seat, request.GET.get("id"))
    return {"row": _skill(skill) if skill else None}


@fragment("figures", "creatures/sheets/figures.html", by=SEATED)
def figures_dialog(view: View, request: HttpRequest) -> Facts:
    """With `inner`, only the part of the dialog that follows the server."""
    creature = access.controlled_one(view.seat, request.GET.get("creature"))
    if creature is None:
        return {}
    types = rulebook().damage_types if view.seat.is_gm else {}
    tolerances = {key: name for name in TOLERANCES if name for key in getattr(creature, name)}
    return {
        "sheet": sheet(view, creature),
        "inner": "inner" in request.GET,
        "saves": _saves(creature),
        "types": [
            {"key": key, "name": in_language(each.name), "tolerance": tolerances.get(key, "")}
            for key, each in types.items()
        ],
        "tolerances": [(key, str(label)) for key, label in TOLERANCES.items()],
    }
