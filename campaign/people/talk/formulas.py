"""A typed formula, read against a creature's sheet."""

import re
from dataclasses import dataclass

from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.counters.readings import counts_of
from campaign.creatures.sheets.abilities import ALIASES, ability_part, formula_names
from campaign.creatures.sheets.models import Creature
from rules import dice
from rules.dice.scanner import fold
from rules.table_text import versions

# Most formulas name nothing on the sheet, which then need not be read.
NAMELESS = re.compile(r"(?:/r )?(?:[\d\s+-]|d\d)*(?:#.*)?")


@dataclass(frozen=True)
class SheetFormula:
    formula: dice.Formula
    is_check: bool = False  # Whether it names an ability or a skill.


def read_formula(expression: str, creature: Creature | None) -> SheetFormula:
    """A skill brings its ability, as its button does, unless the formula names one itself."""
    if creature is None or NAMELESS.fullmatch(expression):
        return SheetFormula(dice.parse(expression))
    book = rulebook()
    counts = ((counter.name, value) for counter, value in counts_of(creature))
    names, abilities = formula_names(book, creature, counts), _ability_names(book)
    skills = {
        skill.name: skill.bonus + ability_part(book.core, creature, skill.ability).value
        for skill in creature.known_skills
        if fold(skill.name) not in {*abilities, "res"}
    }
    formula = dice.parse(expression, names | skills, skills)
    names_ability = any(fold(name) in abilities for name in formula.names)
    names_skill = any(name in skills for name in formula.names)
    if names_ability and names_skill:
        formula = dice.parse(expression, names, skills)
    return SheetFormula(formula, is_check=names_ability or names_skill)


def _ability_names(book: Rulebook) -> set[str]:
    renamed = (name for each in book.abilities.values() for name in versions(each.name).values())
    return {*map(fold, renamed), *(fold(name) for each in ALIASES.values() for name in each)}
