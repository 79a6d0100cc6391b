"""The saved rolls that a creature has, and what each comes to on its sheet."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.translation import gettext

from campaign.content.rulebook import rulebook
from campaign.creatures.saved_rolls.models import OwnRoll
from campaign.creatures.sheets.abilities import ability_label, naming
from campaign.creatures.sheets.formulas import (
    ANY_ABILITY,
    ANY_SKILL,
    SheetFormula,
    SheetReader,
    score_names,
)
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature, Skill
from campaign.creatures.sheets.skills import SKILL_PREFIX, skill_called, usual_name
from campaign.creatures.statuses.conditions import roll_conditions
from campaign.table.refusals import RefusalError
from campaign.table.state.remembering import remembered
from campaign.table.wording import in_language
from rules import dice
from rules.dice.arithmetic import constant
from rules.dice.scanner import fold
from rules.messages import RuleError
from rules.modifiers import Modifier, edges, held_edge, total_bonus
from rules.packs import RollSpec, Text
from rules.packs.rolls import names_in
from rules.saved_rolls import Banded, banded
from rules.statuses import status_modifiers
from rules.table_text import versions

Needs = Literal["", "ability", "skill"]
_ANY_SKILL = frozenset(map(fold, ANY_SKILL))
_ANY_ABILITY = frozenset(fold(it) for name in ANY_ABILITY for it in (name, *score_names(name)))


def needs_of(roll: RollSpec) -> Needs:
    """What is chosen each time that it is rolled."""
    texts = (*versions(roll.formula).values(), *versions(roll.value).values())
    names = {fold(name) for text in texts for name in names_in(text)}
    return "skill" if names & _ANY_SKILL else "ability" if names & _ANY_ABILITY else ""


@remembered
def spec_of_own(row: OwnRoll) -> RollSpec:
    return RollSpec.model_validate_json(json.dumps(row.data))


def rolls_of(creature: Creature | None) -> dict[str, RollSpec]:
    """The campaign's by their keys, then its own by their ids."""
    own = OwnRoll.where(creature=creature) if creature else []
    return rulebook().rolls | {str(row.pk): spec_of_own(row) for row in own}


def has_any() -> bool:
    """Whether the campaign, or anyone in its party, has a saved roll."""
    return bool(rulebook().rolls) or any(row.creature.in_party for row in OwnRoll.where())


@remembered
def replacing_checks() -> dict[str, RollSpec]:
    """By what each needs. Where two would do, the latest."""
    rolls = [each for each in rulebook().rolls.values() if each.replaces_checks]
    return {needs: each for each in rolls if (needs := needs_of(each))}


def tests_for(roll: RollSpec, creature: Creature | None) -> dict[str, str]:
    """What may be chosen, with its label: abilities' keys, or skills' names after their prefix."""
    if (needs := needs_of(roll)) == "ability":
        return {key: ability_label(naming(), key) for key in ABILITY_FIELDS}
    if needs == "skill":
        names = (usual_name(each.name) for each in (creature.known_skills if creature else ()))
        return {SKILL_PREFIX + name: name for name in names}
    return {"": ""}


@dataclass(frozen=True)
class Attempt:
    """A saved roll as one sheet has it, before any bonus or advantage."""

    roll: RollSpec
    creature: Creature | None
    ability: str
    skill: str
    formula: dice.Formula
    value: int | None
    is_check: bool
    reads_the_sheet: bool

    def modifiers(self) -> list[Modifier]:
        """Statuses bear on one that names an ability or a skill, as on any check."""
        if not (self.creature and self.is_check):
            return []
        return list(status_modifiers(roll_conditions.ask(self.creature), ("roll",)))

    def under(self, modifiers: Sequence[Modifier]) -> Banded:
        edge = held_edge(sum(edges(modifiers)))
        return banded(self.roll, self.formula, self.value, total_bonus(modifiers), edge)


class Roller:
    """Reads saved rolls against one creature's sheet, or against none for the GM."""

    def __init__(self, creature: Creature | None) -> None:
        self.creature = creature
        self._sheet = SheetReader(creature) if creature else None

    def attempt(self, roll: RollSpec, test: str = "") -> Attempt:
        ability, skill = self._chosen(roll, test)
        read = self._read(roll.formula, ability, skill)
        value = self._read(roll.value, ability, skill, as_shown=True) if roll.value else None
        both = [read, value] if value else [read]
        return Attempt(
            roll,
            self.creature,
            ability,
            skill.name if skill else "",
            read.formula,
            int(constant(value.formula.root) or 0) if value else None,
            is_check=any(each.is_check for each in both),
            reads_the_sheet=any(each.formula.names for each in both),
        )

    def _chosen(self, roll: RollSpec, test: str) -> tuple[str, Skill | None]:
        if not (needs := needs_of(roll)):
            return "", None
        if self.creature is None:
            raise RefusalError(gettext("Choose a character first."), field="creature")
        if needs == "ability" and test in ABILITY_FIELDS:
            return test, None
        if needs == "ability" or not test.startswith(SKILL_PREFIX):
            cause = (
                gettext("Choose an ability.") if needs == "ability" else gettext("Choose a skill.")
            )
            raise RefusalError(cause, field="test")
        name = test.removeprefix(SKILL_PREFIX)
        if skill := skill_called(self.creature, name):
            return skill.ability, skill
        cause = gettext("%(who)s does not have the skill “%(skill)s”.")
        raise RefusalError(cause % {"who": self.creature.name, "skill": name}, field="test")

    def _read(
        self, text: Text, ability: str, skill: Skill | None, *, as_shown: bool = False
    ) -> SheetFormula:
        """A sheet may name its skills in another language than the reader's."""
        errors = []
        for expression in dict.fromkeys([in_language(text), *versions(text).values()]):
            try:
                if self._sheet is None:
                    return SheetFormula(dice.parse(expression))
                return self._sheet.read(expression, ability, skill, as_shown=as_shown)
            except RuleError as error:
                errors.append(error)
        raise errors[0]
