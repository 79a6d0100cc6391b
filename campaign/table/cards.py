"""How an entry reads. Each kind has a function from facts to a card, in the active language."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from inspect import Parameter, signature
from typing import Any, Generic, NamedTuple, ParamSpec, Protocol, cast

from django.conf import settings
from django.utils import translation

from campaign.table.dice import Die
from campaign.table.models import Facts
from campaign.table.registry import enrol
from campaign.table.searching import folded
from campaign.table.wording import bold, in_language, phrase, plain

# In letters of a card's working, on two lines of the narrowest journal.
ROOM_BESIDE, ROOM_OF_A_DIE, ROOM_OF_A_LETTER = 80, 12, 4


@dataclass(frozen=True)
class Drawing:
    """Lines on a square, as the `d` of an SVG path."""

    path: str
    size: int
    label: str = ""  # Left out when the card's words already say it.


@dataclass(frozen=True)
class Offer:
    """A button for the GM, which sends the entry's number to an action as `entry`."""

    action: str
    label: str


@dataclass(frozen=True)
class Brief:
    """A card in few words, for the one that sums up its group: the heading, or one answer."""

    title: str
    working: str = ""
    result: str = ""
    passed: bool | None = None  # None for the heading.
    face: Mapping[str, Any] | None = None  # Of the creature that answered.
    asked: Sequence[str] = ()  # The names of those that the heading calls on.
    template: str = "table/brief.html"


@dataclass(frozen=True)
class Card:
    """Any text here is escaped when shown, unless it comes from `phrase`."""

    title: str
    dice: Sequence[Die] = ()
    result: str = ""
    tone: str = ""
    working: Sequence[str] = ()
    body: str = ""
    aloud: bool = False
    topics: Sequence[str] = ()  # In the rules reference; the first is one tap away.
    api: Facts = field(default_factory=dict)  # More fields for its entry in the API.
    drawing: Drawing | None = None
    offer: Offer | None = None
    face: Mapping[str, object] | None = None  # Of who speaks, as face.html draws it.
    whole: str = ""  # The address of a fragment that has all of it. The card has only the start.
    group: str = ""  # The page gathers a request and its answers, which share this, in one card.
    brief: Brief | None = None
    lead: int = 0  # Lines of its working that lead: the first is by the dice, and unfolds the rest.

    @property
    def lead_lines(self) -> Sequence[str]:
        return self.working[: self.lead]

    @property
    def later_lines(self) -> Sequence[str]:
        return self.working[self.lead :]

    @property
    def is_line(self) -> bool:
        """A small event, which the journal gives a line and not a card."""
        return not (self.result or self.dice or self.body or self.drawing or self.brief)

    @property
    def lines_beside(self) -> Sequence[str]:
        """The start of the working, where it fits between the dice and the result."""
        lines = self.later_lines
        if self.lead or not (lines and self.result):
            return ()
        if not self.dice:
            return lines
        room = ROOM_BESIDE - ROOM_OF_A_DIE * len(self.dice) - ROOM_OF_A_LETTER * len(self.result)
        return lines[:1] if len(plain(lines[0])) <= room else ()

    @property
    def lines_below(self) -> Sequence[str]:
        return self.later_lines[len(self.lines_beside) :]

    @cached_property
    def text(self) -> str:
        parts = (self.title, self.body, self.result, *self.working)
        return " · ".join(plain(part) for part in parts if part)


Shape = ParamSpec("Shape")
ENTRY_KINDS: dict[str, "EntryKind[...]"] = {}
# By kind: whether the entry's `text` is a player's own words, in which nothing counts as hidden.
AS_TYPED: dict[str, Callable[[Facts], bool]] = {}


class Told(NamedTuple):
    """An entry's kind and facts, ready for `Play.tell`."""

    kind: str
    facts: Facts


class EntryKind(Generic[Shape]):
    """Its presenter's keyword parameters are its facts. Calling it with them gives a `Told`.

    A fact that older entries lack needs a default. A stored fact that is not asked for is ignored.
    """

    def __init__(self, name: str, presenter: Callable[Shape, Card]) -> None:
        self.name, self.card = name, presenter
        parameters = signature(presenter).parameters
        takes_all = any(each.kind is Parameter.VAR_KEYWORD for each in parameters.values())
        self._asked = None if takes_all else parameters.keys()
        enrol(ENTRY_KINDS, name, cast(Any, self))

    def __repr__(self) -> str:
        return repr(self.card)

    def __call__(self, *_none: Shape.args, **facts: Shape.kwargs) -> Told:
        return Told(self.name, facts)

    def present(self, facts: Facts) -> Card:
        presenter: Callable[..., Card] = self.card
        names = facts.keys() if self._asked is None else facts.keys() & self._asked
        return presenter(**{name: facts[name] for name in names})


def entry_kind(name: str) -> Callable[[Callable[Shape, Card]], EntryKind[Shape]]:
    return lambda presenter: EntryKind(name, presenter)


class Sentence(Protocol):
    def __call__(self, **facts: str | float | Mapping[str, str]) -> Told: ...


def presents_sentence(kind: str, sentence: object, *topics: str) -> Sentence:
    """For an entry that is one (lazily translated) sentence, with its facts in bold."""

    def card(**facts: Any) -> Card:
        values = {
            name: bold(in_language(value) if isinstance(value, dict) else value)
            for name, value in facts.items()
        }
        return Card(phrase(str(sentence), **values), topics=topics)

    return EntryKind(kind, card)


def card_of(kind: str, facts: Facts) -> Card:
    """Worded once for each language, for the search and for all who read the same facts."""
    return _card(kind, json.dumps(facts), translation.get_language())


@lru_cache(maxsize=256)
def _card(kind: str, facts: str, _language: str) -> Card:
    return ENTRY_KINDS[kind].present(json.loads(facts))


def is_as_typed(kind: str, facts: Facts) -> bool:
    return kind in AS_TYPED and AS_TYPED[kind](facts)


def searchable_words(kind: str, facts: Facts) -> str:
    texts = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts.append(card_of(kind, facts).text)
    return folded("\n".join(texts))
