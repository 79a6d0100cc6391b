"""Saved rolls: a formula, and named bands that its total falls in."""

import re
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules import dice
from rules.dice.arithmetic import FUNCTIONS, constant
from rules.messages import RuleError, gettext_noop
from rules.packs.base import Content, Entry, Name, Remark, Text, Words, mistake

MOST_BANDS = 10
MOST_OWN_ROLLS = 30  # On one sheet.
LONGEST_ROLL = 100
Share = Literal["twentieth", "tenth", "fifth", "quarter", "third", "half", "whole", "double"]
SHARES: dict[Share, Fraction] = {
    "twentieth": Fraction(1, 20),
    "tenth": Fraction(1, 10),
    "fifth": Fraction(1, 5),
    "quarter": Fraction(1, 4),
    "third": Fraction(1, 3),
    "half": Fraction(1, 2),
    "whole": Fraction(1),
    "double": Fraction(2),
}
Tone = Literal["good", "mixed", "bad"]
# Words between two signs, such as "Spot Hidden", that are not dice.
_WORDS = re.compile(r"(?<![\w%!])(?![dD](?:[\d%(]|[fF]\b))[^\W\d_][\w'’ ]*")


def names_in(formula: str) -> list[str]:
    """What it reads on a sheet, as far as can be told without one."""
    words = (each.strip() for each in _WORDS.findall(formula.partition("#")[0]))
    return [each for each in words if each.lower() not in FUNCTIONS]


def _throws_dice(text: Text) -> list[bool]:
    """For each language."""
    formulas = text.values() if isinstance(text, dict) else [text] if text else []
    try:
        parsed = [dice.parse(each, dict.fromkeys(names_in(each), 2)) for each in formulas]
    except RuleError as error:
        raise mistake(error) from error
    return [constant(each.root) is None for each in parsed]


def _check_formula(text: Text) -> Text:
    if not all(_throws_dice(text)):
        raise mistake(RuleError(gettext_noop("It needs dice, as in 2d6 + STR.")))
    return text


def _check_value(text: Text) -> Text:
    if any(_throws_dice(text)):
        raise mistake(RuleError(gettext_noop("Give a skill, a score or a number, with no dice.")))
    return text


class Band(Content):
    """It ends at a total, or at a share of the roll's value. The last one takes what is left."""

    name: Name
    up_to: Annotated[int, Field(ge=-99_999, le=99_999)] | None = None
    share: Share | None = None
    tone: Tone | None = None
    text: Remark = ""

    @model_validator(mode="after")
    def _ends_once(self) -> Self:
        if self.up_to is not None and self.share:
            raise mistake(RuleError(gettext_noop("A band ends at a total or a share, not both.")))
        return self

    @property
    def is_open(self) -> bool:
        return self.up_to is None and not self.share


def _check_bands(bands: tuple[Band, ...]) -> tuple[Band, ...]:
    if bands and (any(each.is_open for each in bands[:-1]) or not bands[-1].is_open):
        cause = gettext_noop("Say where each band ends, but the last, which takes what is left.")
        raise mistake(RuleError(cause))
    totals = [each.up_to for each in bands if each.up_to is not None]
    shares = [SHARES[each.share] for each in bands if each.share]
    if totals != sorted(set(totals)) or shares != sorted(set(shares)):
        raise mistake(RuleError(gettext_noop("List the bands from the lowest totals up.")))
    return bands


class RollSpec(Entry):
    name: Name
    formula: Annotated[Text, BeforeValidator(Words(LONGEST_ROLL)), AfterValidator(_check_formula)]
    # What the bands' shares are of, such as a skill. With one, low is best.
    value: Annotated[
        Text, BeforeValidator(Words(LONGEST_ROLL, may_be_empty=True)), AfterValidator(_check_value)
    ] = ""
    bands: Annotated[
        tuple[Band, ...], Field(max_length=MOST_BANDS), AfterValidator(_check_bands)
    ] = ()
    low_is_best: bool = False
    # If it names "ability" or "skill", a tap on one of those on a sheet rolls it.
    replaces_checks: bool = False

    @model_validator(mode="after")
    def _has_a_value_to_share(self) -> Self:
        if not self.value and any(each.share for each in self.bands):
            cause = gettext_noop("Say what the bands are shares of, such as a skill.")
            raise mistake(RuleError(cause))
        return self
