"""Reading a formula that names what is on a sheet, and showing its working."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from campaign.content.rulebook import rulebook
from campaign.creatures.counters.readings import counts_of
from campaign.creatures.sheets.abilities import ALIASES, ability_label, naming, sheet_values
from campaign.creatures.sheets.models import Creature, Skill
from campaign.table.wording import bold, number
from rules import dice
from rules.dice.notation import write
from rules.dice.scanner import fold
from rules.dice.tree import renamed
from rules.packs import Text
from rules.table_text import versions

SCORE_FORMS = ("{} score", "score {}", "score de {}", "score d’{}")
# In a saved roll, these stand for whichever is chosen when it is rolled.
ANY_ABILITY = ("ability", "carac", "caractéristique")
ANY_SKILL = ("skill", "compétence")
# Most formulas name nothing on the sheet, which then need not be read.
NAMELESS = re.compile(r"(?:/r )?(?:[\d\s+-]|d\d)*(?:#.*)?")

Value = TypeVar("Value")


@dataclass(frozen=True)
class SheetFormula:
    formula: dice.Formula
    is_check: bool = False  # Whether it names an ability or a skill.


def score_names(name: str) -> list[str]:
    return [form.format(name) for form in SCORE_FORMS]


class SheetReader:
    """Where two names are alike, the GM's name for an ability wins, and a counter's loses."""

    def __init__(self, creature: Creature) -> None:
        book, values = rulebook(), sheet_values(creature)
        self._core = core = book.core
        self._modifiers = {key: core.modifier(value) for key, value in values.items()}
        self._scores = {key: core.score(value) for key, value in values.items()}
        keys = {name: key for key, it in book.abilities.items() for name in _spellings(it.name)}
        keys = _first_of(keys, {name: key for key, names in ALIASES.items() for name in names})
        self._ability_keys = keys
        reserved = {*map(fold, keys), "res"}
        self._skills = {
            it.name: it for it in creature.known_skills if fold(it.name) not in reserved
        }
        counts = {name: count for it, count in counts_of(creature) for name in _spellings(it.name)}
        self._others = {"RES": creature.defence} | counts

    def read(
        self,
        expression: str,
        ability: str = "",
        skill: Skill | None = None,
        *,
        as_shown: bool = False,
    ) -> SheetFormula:
        """A skill brings its ability, as its button does, unless the formula names one itself.

        `ability` and `skill` are those chosen for a saved roll. With `as_shown`, a skill is the
        figure on the sheet, which leaves its ability out on a core where low is best.
        """
        keys, skills = dict(self._ability_keys), dict(self._skills)
        shown: dict[str, str] = {}
        if ability:
            label = ability_label(naming(), ability)
            keys |= dict.fromkeys(ANY_ABILITY, ability)
            shown |= dict.fromkeys(ANY_ABILITY, label)
            for name in ANY_ABILITY:
                shown |= dict(zip(score_names(name), score_names(label), strict=True))
        if skill:
            skills |= dict.fromkeys(ANY_SKILL, skill)
            shown |= dict.fromkeys(ANY_SKILL, skill.name)
        abilities = {name: self._modifiers[key] for name, key in keys.items()}
        scores = {}
        if "score" in expression.casefold():
            scores = {
                it: self._scores[key] for name, key in keys.items() for it in score_names(name)
            }

        def parse(*, with_abilities: bool) -> dice.Formula:
            totals = {
                name: each.added(self._core) + with_abilities * self._modifiers[each.ability]
                for name, each in skills.items()
            }
            return dice.parse(
                expression, _first_of(abilities, totals, self._others, scores), skills
            )

        formula = parse(with_abilities=not (as_shown and self._core.low_is_best))
        names_ability = not formula.names.isdisjoint({*abilities, *scores})
        names_skill = not formula.names.isdisjoint(skills)
        if names_ability and names_skill:
            formula = parse(with_abilities=False)
        if shown:
            root = renamed(formula.root, shown)
            formula = replace(formula, root=root, text=write(root))
        return SheetFormula(formula, is_check=names_ability or names_skill)


def read_formula(expression: str, creature: Creature | None) -> SheetFormula:
    if creature is None or NAMELESS.fullmatch(expression):
        return SheetFormula(dice.parse(expression))
    return SheetReader(creature).read(expression)


def working_line(working: str, total: int) -> SafeString:
    """With the dropped dice struck through."""
    struck = re.sub(r"~([^~\s]+)~", r"<s>\1</s>", escape(working))
    return format_html("{} = {}", mark_safe(struck), bold(number(total)))


def _first_of(*layers: Mapping[str, Value]) -> dict[str, Value]:
    """A name that reads like one of an earlier layer is left out."""
    names: dict[str, Value] = {}
    for layer in layers:
        taken = set(map(fold, names))
        names |= {name: value for name, value in layer.items() if fold(name) not in taken}
    return names


def _spellings(text: Text) -> Iterable[str]:
    """In every language, but for a name that would read as dice or as a number."""
    return (name for name in versions(text).values() if not re.match(r"\d|d(\d|f?$)", fold(name)))
