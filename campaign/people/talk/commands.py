"""Reading what is typed: a command such as `/gr 2d6`, and a formula that names a sheet."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext

from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.counters.readings import counts_of
from campaign.creatures.sheets.abilities import ALIASES, ability_part, formula_names
from campaign.creatures.sheets.models import Creature
from campaign.table.models import Seat
from campaign.table.refusals import RefusalError
from rules import dice
from rules.dice.dialects import ROLL_COMMANDS
from rules.dice.scanner import fold
from rules.table_text import versions

WHISPERS = ("w", "whisper", "tell", "msg")
GM_NAMES = ("gm", "mj", "dm")
FROM_OPEN_TO_SECRET = ("all", "gm", "blind")
# A phone may slip in a space or an invisible mark, and Discord's bots take `!`.
COMMAND = re.compile(
    r"[\s\u200b-\u200f\u2060\ufeff]*+(?P<inline>\[\[\s*+)?"
    r"(?P<sign>[/／⁄]\s*+|[\\!])(?P<word>[^\W\d_]++)\s*+(?P<rest>.*)",
    re.DOTALL,
)
# Most formulas name nothing on the sheet, which then need not be read.
NAMELESS = re.compile(r"(?:/r )?(?:[\d\s+-]|d\d)*(?:#.*)?")


@dataclass(frozen=True)
class RollCommand:
    expression: str
    audience: str  # Empty where the command leaves it as it was set.

    def audience_given(self, setting: str) -> str:
        """Only a command that says "public" makes a roll less secret than its setting."""
        return "all" if self.audience == "all" else most_secret(self.audience or "all", setting)


@dataclass(frozen=True)
class WhisperCommand:
    line: str  # The recipient's name, then the message.


def most_secret(*audiences: str) -> str:
    return max(audiences, key=FROM_OPEN_TO_SECRET.index)


def command_in(text: str, seat: Seat) -> RollCommand | WhisperCommand | None:
    """A mistyped command is refused, since it may have been meant as a secret."""
    if not (match := COMMAND.match(text)):
        return None
    word, rest, has_slash = match["word"].lower(), match["rest"], match["sign"] not in "\\!"
    if word in ROLL_COMMANDS:
        expression = text if match["inline"] else f"{'/r' if has_slash else '!r'} {rest}"
        return RollCommand(expression, _audience(word, seat))
    if word in WHISPERS:
        return WhisperCommand(rest)
    if word in GM_NAMES:
        return WhisperCommand(f"{word} {rest}")
    if not has_slash:
        return None
    cause = gettext("“/%(word)s” is not a command. Use /r to roll, or /w gm to write to the GM.")
    raise RefusalError(cause % {"word": match["word"][:30]})


def _audience(word: str, seat: Seat) -> str:
    if ROLL_COMMANDS[word] != "self":
        return ROLL_COMMANDS[word]
    if not seat.is_gm:
        raise RefusalError(gettext("The GM sees every roll. Use /gr to hide one from the others."))
    return "gm"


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
    names, abilities = formula_names(creature, counts), _ability_names(book)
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
