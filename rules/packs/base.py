"""What all content is made of: keys, texts, bounded numbers, formulas and references."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo
from pydantic_core import PydanticCustomError

from rules import dice
from rules.messages import RuleError, gettext_noop

KEY_PATTERN = r"^[a-z][a-z0-9_]{0,59}$"
MAX_TURNS = 999
MAX_PARTS = 30  # Of each list inside an entry.

Ability = Literal["str", "agi", "con", "int", "wil", "cha"]
Sense = Literal["sight", "hearing", "smell"]
Severity = Literal["scratch", "concussion", "wound", "lesion"]


class Content(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid", defer_build=True)


def mistake(error: RuleError) -> PydanticCustomError:
    """It keeps the cause apart from its figures, for whoever translates it."""
    return PydanticCustomError("rule", "{template}", {"template": error.template, **error.params})


@dataclass(frozen=True)
class Words:
    """Checks a text: one string for every language, or one per language."""

    longest: int
    may_be_empty: bool = False

    def __call__(self, text: object) -> object:
        texts: dict[str, Any] = text if isinstance(text, dict) else {"en": text}
        if not all(re.fullmatch("[a-z]{2}", k) and isinstance(v, str) for k, v in texts.items()):
            cause = gettext_noop("Give a text, or one for each language, under “en” or “fr”.")
            raise mistake(RuleError(cause))
        if any("\0" in each for each in texts.values()):
            raise mistake(RuleError(gettext_noop("A text cannot hold a null character.")))
        if any(len(each) > self.longest for each in texts.values()):
            cause = gettext_noop("It has more than %(most)d characters.")
            raise mistake(RuleError(cause, most=self.longest))
        written = {language: each for language, each in texts.items() if each.strip()}
        if not (written or self.may_be_empty):
            raise PydanticCustomError("missing", "Field required")
        return (written if isinstance(text, dict) else text) if written else ""


@dataclass(frozen=True)
class Refers:
    """Marks a key as that of an entry in the list named `kind`."""

    kind: str


def check_formula(text: str, info: ValidationInfo) -> str:
    try:
        (dice.parse if info.context == JUST_TYPED else dice.parse_stored)(text)
    except RuleError as error:
        raise mistake(error) from error
    return text


def check_turns(turns: object, info: ValidationInfo) -> object:
    """A number of turns, "fight", or a formula."""
    if isinstance(turns, str) and len(turns) <= LONGEST_FORMULA:
        return turns if turns == "fight" else check_formula(turns, info)
    if type(turns) is not int or not 1 <= turns <= MAX_TURNS:
        cause = gettext_noop("Give from 1 to %(most)d turns, some dice, or “fight”.")
        raise mistake(RuleError(cause, most=MAX_TURNS))
    return turns


LONGEST_FORMULA = 30
JUST_TYPED = "typed"  # As a validation's context: its writer is there to settle a doubt.
Text = str | dict[str, str]
Key = Annotated[str, Field(pattern=KEY_PATTERN)]
Abbreviation = Annotated[Text, BeforeValidator(Words(12))]
Name = Annotated[Text, BeforeValidator(Words(60))]
Title = Annotated[Text, BeforeValidator(Words(120))]
Remark = Annotated[Text, BeforeValidator(Words(300, may_be_empty=True))]
Prose = Annotated[Text, BeforeValidator(Words(10_000, may_be_empty=True))]
NeededProse = Annotated[Text, BeforeValidator(Words(10_000))]
Formula = Annotated[str, Field(max_length=LONGEST_FORMULA), AfterValidator(check_formula)]
Turns = Annotated[int | str, BeforeValidator(check_turns)]

Small = Annotated[int, Field(ge=-99, le=99)]
Edge = Annotated[int, Field(ge=-9, le=9)]
Count = Annotated[int, Field(ge=0, le=999)]
Positive = Annotated[int, Field(ge=1, le=999)]
Duration = Annotated[int, Field(ge=1, le=999_999)]
Few = Field(max_length=MAX_PARTS)

StatusKey = Annotated[Key, Refers("statuses")]


class Entry(Content):
    """A thing in one of a pack's lists. One with the key of another replaces it."""

    key: Key
    name: Title
