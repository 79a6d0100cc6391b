"""Arguments that name creatures and items: who a step is for, and how many of what."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from campaign.content.shelf import names_of
from campaign.creatures.money.coins import currency
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.story.steps.arguments import Choice, Flag, Named, Tap, Words, library, named
from campaign.table.refusals import RefusalError, stale
from campaign.table.searching import folded
from campaign.table.wording import in_language
from rules.adventure import name_key
from rules.packs import Text
from rules.table_text import versions

EVERYONE = Choice("", among={True: pgettext_lazy("step", "everyone")})
HIDDEN = Flag(pgettext_lazy("step", "hidden"))
COUNTED = re.compile(
    r"(?:([1-9][0-9]{0,4})\s?(?:[×*]\s?|x\s|\s))?(.+?)(?:\s?[×*]\s?([1-9][0-9]{0,4}))?"
)
ITEMS, CREATURES = library("items"), library("creatures")
MOST_FOES = 20


def without_number(name: str) -> str:
    """The name that copies share."""
    return re.sub(r" [0-9]+$", "", name)


def creature_names() -> Iterator[tuple[Text, Text]]:
    """Those at the table, and those that the library may yet bring there."""
    at_table = (each.real_name for each in Creature.where())
    names = [it for name in at_table for it in (without_number(name), name)]
    return ((name, name) for name in (*names, *names_of("creatures").values()))


def creatures_called(name: Text) -> list[Creature]:
    keys = {name_key(each) for each in versions(name).values()}
    return [
        each
        for each in Creature.where()
        if keys & {name_key(each.real_name), name_key(without_number(each.real_name))}
    ]


class Who(Named):
    """Names, or "everyone". Where the text says nobody, the GM picks at the tap."""

    widget = "who"

    def __init__(self) -> None:
        super().__init__(_("Who"), optional=True, many=True, among=creature_names)

    def read(self, words: str) -> Any:
        return EVERYONE.read(words) or super().read(words)

    def options(self) -> list[str]:
        return [*EVERYONE.options(), *super().options()]

    def at_tap(self, value: Any, tap: Tap) -> Any:
        found = [] if value else list(tap.chosen)
        for name in value:
            called = access.present(tap.seat) if name is True else creatures_called(name)
            if not called and name is not True:
                raise stale(gettext("%s is not at the table.") % in_language(name))
            found += called
        if not found:
            raise RefusalError(gettext("Choose a character first."))
        return list(dict.fromkeys(found))


class Band(NamedTuple):
    name: Text
    size: int
    hidden: bool


@dataclass(frozen=True, eq=False, kw_only=True)
class Bands(Named):
    """Such as "3 prowlers", or "Hollow (hidden)"."""

    widget = "counted"

    def read(self, words: str) -> Any:
        if name := super().read(words):
            return Band(name, 1, hidden=False)
        aside = re.fullmatch(r"(.+?)\s?\((.+)\)", words)
        hidden = bool(aside and HIDDEN.read(re.sub("(?<=e)(es?|s)$", "", folded(aside[2]))))
        size, words = counted(aside[1] if aside and hidden else words)
        name = super().read(words)
        return Band(name, size or 1, hidden) if name and (size or 1) <= MOST_FOES else None

    def example(self) -> str:
        return f"2 {super().example()}"


class Stack(NamedTuple):
    name: str
    key: str | None  # In the library.
    quantity: int | None

    @property
    def is_money(self) -> bool:
        """Its name is then the amount."""
        return not self.key and currency().can_make(self.name)


class Stacks(Words):
    """Such as "4 torches" or "20 gp". A name that the library lacks makes a plain item."""

    widget = "counted"

    def __init__(self) -> None:
        super().__init__(_("Items"), many=True)

    def read(self, words: str) -> Any:
        if currency().can_make(words):
            return super().read(words) and Stack(words, None, None)
        quantity, name = (None, words) if named(ITEMS, words) else counted(words)
        if key := named(ITEMS, name):
            return Stack(in_language(names_of("items")[key]), key, quantity)
        if re.match(r"(?:[ck]?m|k?g|ft|feet|l)\b", name):  # "10 m of rope" is one thing.
            quantity, name = None, words
        return super().read(name) and Stack(name, None, quantity)

    def options(self) -> list[str]:
        return Named("", among=ITEMS).options()


def counted(words: str) -> tuple[int | None, str]:
    match = COUNTED.fullmatch(words)
    count = match and (match[1] or match[3])
    return (int(count), match[2]) if match and count else (None, words)
