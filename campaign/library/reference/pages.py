"""What a page of the reference is made of. Each paragraph says whose word it is."""

import html
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from django.utils.html import conditional_escape, format_html, strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

Mark = Literal["ruling", "option"]
SIGNS: dict[Mark, str] = {"ruling": "⚖", "option": "⚙"}
AS_TEXT = "\ufe0e"  # Or phones draw the sign as an emoji.


@dataclass(frozen=True)
class Paragraph:
    kind: ClassVar[str] = "paragraph"
    text: str
    mark: Mark | None = None
    look: Literal["", "formula", "aloud", "sum"] = ""

    @property
    def sign(self) -> str:
        return sign(self.mark) if self.mark else ""


@dataclass(frozen=True)
class Heading:
    kind: ClassVar[str] = "heading"
    text: str


@dataclass(frozen=True)
class Table:
    """The first cell of a row is its title."""

    kind: ClassVar[str] = "table"
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Notes:
    """Written only into the GM's copy."""

    kind: ClassVar[str] = "notes"
    blocks: Sequence[Paragraph | Table]


@dataclass(frozen=True)
class Links:
    """Ends a chapter with the topics of the pages that it points to."""

    topics: Sequence[str]


Block = Paragraph | Heading | Table | Notes | Links


@dataclass(frozen=True)
class Page:
    topic: str
    title: str
    blocks: Sequence[Block]
    about: str = ""  # Under its title in the index.
    parent: str = ""
    related: Sequence[str] = ()  # Only those in the reader's copy are shown.
    tone: str = ""
    icon: str = ""

    @property
    def passages(self) -> list[Paragraph]:
        """All that it says, in pieces that make sense alone."""
        return [*_passages(self.blocks)]


def _passages(blocks: Iterable[Block]) -> Iterator[Paragraph]:
    mark = None
    for block in blocks:
        if isinstance(block, Paragraph):
            yield block
        elif isinstance(block, Notes):
            yield from _passages(block.blocks)
        elif isinstance(block, Table):
            yield from (Paragraph(joined(row, " · "), mark) for row in block.rows)
        mark = block.mark if isinstance(block, Paragraph) else None


def sign(mark: Mark) -> SafeString:
    name = _("Ruling") if mark == "ruling" else _("Table option")
    return format_html(
        '<span class="sign {0}" role="img" aria-label="{1}" title="{1}">{2}</span>',
        mark,
        name,
        SIGNS[mark] + AS_TEXT,
    )


def joined(texts: Iterable[str], between: str) -> SafeString:
    return mark_safe(between.join(map(conditional_escape, texts)))


def as_text(text: str) -> str:
    return html.unescape(strip_tags(text)) if isinstance(text, SafeString) else text
