"""What every ask is made of."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from rules.messages import RuleError, gettext_noop

Answer = dict[str, object]
Number = Annotated[int, Field(ge=-999, le=999)]
Natural = Annotated[int, Field(ge=0, le=999)]
# Of time or distance. The limit is some nineteen centuries of minutes.
Amount = Annotated[float, Field(ge=0, le=10**9)]
# Play reads a 0 as the 10 that a real d10 prints that way; from a program, it is a mistake.
Dice = list[Annotated[int, Field(ge=1, le=1000)]]


class Ask(BaseModel, ABC):
    model_config = ConfigDict(strict=True, frozen=True, extra="forbid")

    @abstractmethod
    def answer(self) -> Answer: ...


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


Content = TypeVar("Content", bound=Keyed)


def exact(amount: float) -> Fraction:
    """The decimal as it was written: the float nearest to 0.3 is just under it."""
    return Fraction(str(amount))


def missing(field: str) -> RuleError:
    return RuleError(gettext_noop("“%(field)s” is missing."), field=field)


def not_one_of(field: str, choices: object) -> RuleError:
    cause = gettext_noop("“%(field)s” must be one of: %(choices)s.")
    return RuleError(cause, field=field, choices=choices)


def named(field: str, key: str, contents: Iterable[Content]) -> Content:
    by_key = {each.key: each for each in contents}
    if key not in by_key:
        raise not_one_of(field, ", ".join(by_key))
    return by_key[key]
