"""Writing a page's paragraphs, from sentences, from a pack or from a core."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import Any

from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from campaign.library.reference.pages import SIGNS, Block, Heading, Mark, Paragraph, Table, sign
from campaign.table.wording import bold, phrase
from rules.cores.wording import Passage

MARKS = {sign: mark for mark, sign in SIGNS.items()}
# In a pack, a sign holds to the end of its bracket, or else of its paragraph.
BRACKETED = re.compile(r"(?<=\()([⚖⚙])\s?")
OPENING = re.compile(r"(?<!\()(?=[⚖⚙])")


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


def die_table(column: str, read: Callable[[int], str], sides: int = 6) -> Table:
    """What the rules make of each face, with like neighbours on one row."""
    rows = []
    for result, run in groupby(range(1, sides + 1), read):
        first, *others = run
        rows.append((f"{first}–{others[-1]}" if others else str(first), result))
    return Table((f"1d{sides}", column), rows)
