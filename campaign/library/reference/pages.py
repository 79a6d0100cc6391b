"""What a page of the reference is made of. Each paragraph says whose word it is."""

import html
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar, Literal

from django.utils.html import conditional_escape, format_html, strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaign.table.wording import bold, phrase
from rules.cores.wording import Passage

Mark = Literal["ruling", "option"]
SIGNS: dict[Mark, str] = {"ruling": "⚖", "option": "⚙"}
MARKS = {sign: mark for mark, sign in SIGNS.items()}
AS_TEXT = "\ufe0e"  # Or phones draw the sign as an emoji.
# In a pack, a sign holds to the end of its bracket, or else of its paragraph.
BRACKETED = re.compile(r"(?<=\()([⚖⚙])\s?")
OPENING = re.compile(r"(?<!\()(?=[⚖⚙])")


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


Block = Paragraph | Heading | Table | Notes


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


def by_rule(sentence: str, **figures: Any) -> Paragraph:
    """These three translate their sentence, which must be a literal for the catalog to list it."""
    return Paragraph(_filled(_(sentence), figures))


def by_ruling(sentence: str, **figures: Any) -> Paragraph:
    return Paragraph(_filled(_(sentence), figures), "ruling")


def by_option(sentence: str, **figures: Any) -> Paragraph:
    return Paragraph(_filled(_(sentence), figures), "option")


def own_content() -> Paragraph:
    return by_ruling("The GM wrote or changed this for your table.")


def _filled(sentence: str, figures: dict[str, Any]) -> SafeString:
    return phrase(sentence, **{name: bold(figure) for name, figure in figures.items()})


def aside(mark: Mark, text: str) -> SafeString:
    """A ruling of a few words, inside a written rule."""
    return format_html("({}\u00a0{})", sign(mark), text)


def from_pack(text: str) -> list[Paragraph]:
    paragraphs = []
    for piece in (piece.strip() for line in text.splitlines() for piece in OPENING.split(line)):
        if piece:
            mark = MARKS.get(piece[0])
            escaped = conditional_escape(piece[1:].lstrip() if mark else piece)
            signed = BRACKETED.sub(lambda found: f"{sign(MARKS[found[1]])}\u00a0", escaped)
            paragraphs.append(Paragraph(mark_safe(signed), mark))
    return paragraphs


def from_core(passage: Passage, **names: str) -> Block:
    text = " ".join(map(_, passage.sentences))
    if passage.look == "heading":
        return Heading(text)
    if passage.look == "formula":
        return Paragraph(phrase(text, **passage.figures), passage.mark, "formula")
    return Paragraph(_filled(text, passage.figures | names), passage.mark)


def joined(texts: Iterable[str], between: str) -> SafeString:
    return mark_safe(between.join(map(conditional_escape, texts)))


def as_text(text: str) -> str:
    return html.unescape(strip_tags(text)) if isinstance(text, SafeString) else text


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def die_table(column: str, read: Callable[[int], str], sides: int = 6) -> Table:
    """What the rules make of each face, with like neighbours on one row."""
    runs = ((result, list(faces)) for result, faces in groupby(range(1, sides + 1), read))
    return Table((f"1d{sides}", column), [(_span(run[0], run[-1]), result) for result, run in runs])
