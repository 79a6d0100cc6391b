"""How an entry reads. Each kind has a function from facts to a card, in the active language."""

import html
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.formats import number_format
from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaign.table.features import enrol
from campaign.table.models import Facts

PLAIN_LETTERS = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "œ": "oe", "æ": "ae", "−": "-"})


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


def phrase(template: str, **values: Any) -> SafeString:
    """Fill in a translated sentence, escaping every value that is not already markup."""
    escaped = {name: conditional_escape(value) for name, value in values.items()}
    return mark_safe(escape(template) % escaped)


def bold(value: object) -> SafeString:
    return format_html("<b>{}</b>", value)


def plain(text: str) -> str:
    if not isinstance(text, SafeString):
        return text
    return html.unescape(re.sub("</?s>", "~", re.sub("</?b>", "", text)))


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else number(value)


def percent(chance: Fraction | int) -> str:
    """To a tenth of a point, and never 0 or 100 unless it is so."""
    shown = round(float(chance) * 100, 1)
    if 0 < chance < 1 and shown in (0, 100):
        figure = f"< {number_format(0.1)}" if shown == 0 else f"> {number_format(99.9)}"
    else:
        figure = number_format(f"{shown:g}")
    return _("%(figure)s%%") % {"figure": figure}


def person(name: str | None) -> SafeString:
    """A name as stored in facts, where the GM has none."""
    return bold(name or _("The GM"))


def distance_words(metres: float | Fraction) -> str:
    value, unit = (metres / 1000, "km") if metres >= 1000 else (metres, "m")
    return f"{decimal(value, places=2 if unit == 'm' else 1)}\u00a0{unit}"


def decimal(value: float | Fraction, places: int) -> str:
    return number_format(f"{float(value):.{places}f}".rstrip("0").rstrip("."))


def in_language(text: str | Mapping[str, str], language: str = "") -> str:
    if isinstance(text, str):
        return text
    return text.get(language or (translation.get_language() or "")[:2]) or next(iter(text.values()))


def in_each_language(sentence: object, **values: Any) -> dict[str, str]:
    """A lazily translated sentence, as a pack would have written it."""
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            words = {k: in_language(v) if isinstance(v, dict) else v for k, v in values.items()}
            texts[language] = str(sentence) % words if values else str(sentence)
    return texts


def folded(text: str) -> str:
    """Without case, accents or the kind of apostrophe and space, for searching."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(PLAIN_LETTERS)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def searchable_words(kind: str, facts: Facts) -> str:
    texts = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts.append(card_of(kind, facts).text)
    return folded("\n".join(texts))
