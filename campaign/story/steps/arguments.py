"""What may follow a step's name. Each kind of argument knows its own words when it sees them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from django.utils.translation import gettext

from campaign.content.shelf import names_of
from campaign.creatures.sheets.models import Creature
from campaign.table.models import Seat
from campaign.table.searching import folded
from campaign.table.state.remembering import remembered
from campaign.table.wording import in_each_language, in_language
from rules import dice
from rules.adventure import name_key
from rules.durations import DAY, HOUR, MINUTE, ROUND, UNITS, YEAR, in_whole_rounds
from rules.messages import RuleError
from rules.packs import Text
from rules.table_text import versions

Names = Callable[[], Iterable[tuple[Any, Text]]]  # Values, each with its name.

MOST_UNITS = 9999
SECONDS = {
    **dict.fromkeys(("s", "sec", "second", "seconde"), 1),
    "round": ROUND,
    **dict.fromkeys(("min", "mn", "minute"), MINUTE),
    **dict.fromkeys(("h", "hr", "hour", "heure"), HOUR),
    **dict.fromkeys(("d", "day", "j", "jour"), DAY),
    **dict.fromkeys(("year", "an", "annee"), YEAR),
}
FIGURE = r"[0-9]{1,7}(?:[.,][0-9]{1,3})?"
SPAN = re.compile(rf"({FIGURE}) ?([a-z]+)(?: ?([0-9]{{1,2}}) ?([a-z]*))?")
HOUR_OF_DAY = re.compile(r"([01]?[0-9]|2[0-3]) ?(?::|h) ?([0-5][0-9])?")
LENGTH = re.compile(rf"({FIGURE}) ?(m|km|ft|feet|miles?)")
METRES = {"m": 1, "km": 1000, "ft": 0.3, "feet": 0.3, "mile": 1500, "miles": 1500}


@dataclass(frozen=True)
class Tap:
    """What a step knows only once its button is tapped."""

    seat: Seat
    chosen: Sequence[Creature]
    part: str
    block: str


@dataclass(frozen=True, eq=False)
class Argument:
    widget: ClassVar[str] = "text"  # In the editor's menu.

    label: object
    optional: bool = False
    many: bool = False  # It may be written several times, and its value is a list.

    def read(self, words: str) -> Any:
        """The value that all of these words stand for, or None."""
        raise NotImplementedError

    def options(self) -> list[str]:
        """What the campaign offers, in the user's language."""
        return []

    def example(self) -> str:
        return next(iter(self.options()), "…")

    def template(self) -> str:
        """How the editor's menu writes a value after the others."""
        return ", {}"

    def at_tap(self, value: Any, tap: Tap) -> Any:
        """What the step's function gets."""
        return value


@dataclass(frozen=True, eq=False, kw_only=True)
class Words(Argument):
    """Free text, up to the next comma."""

    longest: int = 60

    def read(self, words: str) -> Any:
        return words if len(words) <= self.longest else None

    def example(self) -> str:
        return gettext("a text of %d characters at most") % self.longest


class Sentence(Words):
    """Free text, up to the end of the step."""


class Title(Words):
    """Free text before a colon."""

    def template(self) -> str:
        return ", " + labelled("{}", "").strip()


def labelled(label: object, value: str) -> str:
    """With a colon, spaced as the user's language wants it."""
    return gettext("%(field)s: %(problem)s") % {"field": label, "problem": value}


@dataclass(frozen=True, eq=False, kw_only=True)
class Named(Argument):
    """Something that the campaign has, by its name in any language."""

    widget = "choice"

    among: Names

    def read(self, words: str) -> Any:
        return named(self.among, words)

    def options(self) -> list[str]:
        return sorted({in_language(name) for _value, name in self.among()}, key=folded)


def named(among: Names, words: str) -> Any:
    """An exact name comes before one that differs by a plural or an article."""
    exact, loose = _indexes(among)
    # A key has no commas, and "Prowler, 2" does not name Prowler 2.
    return exact.get(folded(words), None if "," in words else loose.get(name_key(words)))


@remembered
def _indexes(among: Names) -> tuple[dict[str, Any], dict[str, Any]]:
    names = [(each, value) for value, name in among() for each in versions(name).values()]
    return {folded(n): v for n, v in names}, {k: v for n, v in names if (k := name_key(n))}


def library(kind: str) -> Names:
    """The keys of one of the library's lists."""
    return lambda: names_of(kind).items()


@dataclass(frozen=True, eq=False, kw_only=True)
class Choice(Argument):
    """One of a few values, each with its lazily translated words."""

    widget = "choice"

    among: Mapping[Any, object]

    @cached_property
    def _values(self) -> dict[str, Any]:
        pairs = self.among.items()
        return {
            folded(it): value for value, name in pairs for it in in_each_language(name).values()
        }

    def read(self, words: str) -> Any:
        return self._values.get(folded(words))

    def options(self) -> list[str]:
        return [str(each) for each in self.among.values()]


class Flag(Choice):
    """True where its words are written."""

    widget = "flag"

    def __init__(self, words: object) -> None:
        super().__init__(words, optional=True, among={True: words})


@dataclass(frozen=True, eq=False, kw_only=True)
class Number(Argument):
    low: int = 1
    high: int
    usual: int = 1

    def read(self, words: str) -> Any:
        text = words.replace("−", "-")
        is_number = re.fullmatch(r"[-+]?[0-9]{1,7}", text)
        return int(text) if is_number and self.low <= int(text) <= self.high else None

    def example(self) -> str:
        return str(self.usual)


class Duration(Argument):
    """In seconds, from "90 min", "1 h 30" or "2 jours"."""

    def read(self, words: str) -> Any:
        if not (match := SPAN.fullmatch(folded(words))) or not (unit := _seconds_in(match[2])):
            return None
        smaller = _seconds_in(match[4]) if match[4] else MINUTE * (unit == HOUR)
        if match[3] and not 0 < smaller < unit:
            return None
        seconds = in_whole_rounds(round(_figure(match[1]) * unit) + int(match[3] or 0) * smaller)
        return seconds if seconds and in_units(seconds)["amount"] <= MOST_UNITS else None

    def example(self) -> str:
        return "1 h"


def _seconds_in(unit: str) -> int:
    return SECONDS.get(unit) or SECONDS.get(unit.removesuffix("s"), 0)


def _figure(text: str) -> float:
    return float(text.replace(",", "."))


def in_units(seconds: int) -> dict[str, Any]:
    """The `amount` and the `unit` that actions take."""
    unit = next(name for name, size in reversed(UNITS.items()) if not seconds % size)
    return {"amount": seconds // UNITS[unit], "unit": unit}


class TimeOfDay(Argument):
    """As "22:00", from that or from "22 h"."""

    def read(self, words: str) -> Any:
        match = HOUR_OF_DAY.fullmatch(folded(words))
        return match and f"{int(match[1]):02}:{match[2] or '00'}"

    def example(self) -> str:
        return gettext("%(hour)02d:%(minute)02d") % {"hour": 22, "minute": 0}


class Day(Argument):
    def read(self, words: str) -> Any:
        match = re.fullmatch(r"(?:day|jour) ([1-9][0-9]{0,5})", folded(words))
        return match and int(match[1])

    def example(self) -> str:
        return gettext("day %d") % 2


@dataclass(frozen=True, eq=False, kw_only=True)
class Distance(Argument):
    """In metres. A foot and a mile are rounded as games round them."""

    most: float
    usual: str

    def read(self, words: str) -> Any:
        match = LENGTH.fullmatch(folded(words))
        metres = round(_figure(match[1]) * METRES[match[2]], 2) if match else 0
        return metres if 0 < metres <= self.most else None

    def example(self) -> str:
        return self.usual


class Formula(Argument):
    """Dice, or a plain number."""

    def read(self, words: str) -> Any:
        try:
            return None if dice.parse(words).comment else words
        except RuleError:
            return None

    def example(self) -> str:
        return "2d6"


class Passage(Argument):
    """Never written: the ids of the part and of the block where the step stands."""

    widget = ""

    def __init__(self) -> None:
        super().__init__("", optional=True)

    def read(self, words: str) -> Any:
        return None

    def at_tap(self, value: Any, tap: Tap) -> Any:
        return tap.part, tap.block
