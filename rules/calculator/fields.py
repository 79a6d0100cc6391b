"""What every ask is made of. Its faces are handed to the rules as if they were being thrown."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from rules.dice import DiceSource, EnteredDice, FacesNeeded, Sides
from rules.messages import RuleError, gettext_noop
from rules.packs import Entry

T = TypeVar("T")
Content = TypeVar("Content", bound=Entry)
Answer = dict[str, object]
Number = Annotated[int, Field(ge=-999, le=999)]
# Play reads a 0 as the 10 that a real d10 prints that way; from a program, it is a mistake.
Dice = list[Annotated[int, Field(ge=1, le=1000)]]


class Ask(BaseModel, ABC):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")

    @abstractmethod
    def answer(self) -> Answer: ...


def not_one_of(field: str, choices: object) -> RuleError:
    cause = gettext_noop("“%(field)s” must be one of: %(choices)s.")
    return RuleError(cause, field=field, choices=choices)


def chosen(field: str, key: object, choices: Mapping[str, T]) -> T:
    if not isinstance(key, str) or key not in choices:
        raise not_one_of(field, ", ".join(choices))
    return choices[key]


def named(field: str, key: str, contents: Iterable[Content]) -> Content:
    return chosen(field, key, {each.key: each for each in contents})


class Faces:
    """One field of an ask, which its refusals name."""

    def __init__(self, field: str, faces: Sequence[int]) -> None:
        self._field = field
        self._given = len(faces)
        self._used = 0
        self._dice = EnteredDice(faces)

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        self._used += count
        try:
            return self._dice.roll(count, sides, purpose)
        except FacesNeeded as needed:
            cause = gettext_noop("“%(field)s” has too few faces: add %(count)sd%(sides)s.")
            raise RuleError(cause, field=self._field, count=needed.count, sides=sides) from needed

    def used_by(self, rule: Callable[[DiceSource], T]) -> T:
        """What the rule makes of these faces. It must use them all."""
        result = rule(self)
        self.finish()
        return result

    def finish(self) -> None:
        if self._given > self._used:
            cause = gettext_noop("“%(field)s” has too many faces: this roll takes %(count)s.")
            raise RuleError(cause, field=self._field, count=self._used)


class FacesByPurpose:
    def __init__(self, **fields: Faces) -> None:
        self._fields = fields

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        return self._fields[purpose].roll(count, sides, purpose)
