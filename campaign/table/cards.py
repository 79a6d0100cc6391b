"""How an entry reads. Each kind has a function from facts to a card, in the active language."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from django.conf import settings
from django.utils import translation

from campaign.table.models import Facts
from campaign.table.registry import enrol
from campaign.table.searching import folded
from campaign.table.wording import bold, in_language, phrase, plain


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
class Card:
    """Any text here is escaped when shown, unless it comes from `phrase`."""

    title: str
    dice: Sequence[Facts] = ()
    result: str = ""
    tone: str = ""
    working: Sequence[str] = ()
    body: str = ""
    aloud: bool = False
    topics: Sequence[str] = ()  # In the rules reference; the first is one tap away.
    api: Facts = field(default_factory=dict)  # More fields for its entry in the API.
    drawing: Drawing | None = None
    offer: Offer | None = None

    @property
    def text(self) -> str:
        parts = (self.title, self.body, self.result, *self.working)
        return " · ".join(plain(part) for part in parts if part)


Presenter = Callable[[Facts], Card]
PRESENTERS: dict[str, Presenter] = {}
# By kind: whether the entry's `text` is a player's own words, in which nothing counts as hidden.
AS_TYPED: dict[str, Callable[[Facts], bool]] = {}


def presents(kind: str) -> Callable[[Presenter], Presenter]:
    def register(presenter: Presenter) -> Presenter:
        enrol(PRESENTERS, kind, presenter)
        return presenter

    return register


def presents_sentence(kind: str, sentence: object, *topics: str) -> None:
    """For an entry that is one (lazily translated) sentence, with its facts in bold."""

    @presents(kind)
    def card(facts: Facts) -> Card:
        values = {
            name: bold(in_language(value) if isinstance(value, dict) else value)
            for name, value in facts.items()
        }
        return Card(phrase(str(sentence), **values), topics=topics)


def card_of(kind: str, facts: Facts) -> Card:
    return PRESENTERS[kind](facts)


def is_as_typed(kind: str, facts: Facts) -> bool:
    return kind in AS_TYPED and AS_TYPED[kind](facts)


def searchable_words(kind: str, facts: Facts) -> str:
    texts = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts.append(card_of(kind, facts).text)
    return folded("\n".join(texts))
