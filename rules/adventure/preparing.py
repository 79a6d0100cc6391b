"""From any dialect to one Markdown, in which a stand-in holds the place of all that is not prose.

Secrets go first, each as a single character. So nothing later can cut one, or let it through.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.adventure.aloud_words import ALOUD_BOX
from rules.adventure.boxes import with_closed_boxes
from rules.adventure.layout import without_layout
from rules.adventure.references import Found, with_references
from rules.adventure.titles import with_headings
from rules.adventure.traced import CODE, RESERVED, SECRET, Edit, Traced, joined
from rules.hidden_text import HiddenSpan, hidden_spans, may_hide

UNWANTED = re.compile(rf"\r\n?|[\f\u2028\u2029]|[\x00-\x08\x0b\x0e-\x1f\ufeff{RESERVED}]++")
ODD_SPACES = re.compile(r"^[> \t\u00a0]*\u00a0|(?<=#)\u00a0", re.MULTILINE)
CALLOUT_MARKS = re.compile(r"\A[^\]]*+\][+-]?|^[ \t]*+>[ ]?", re.MULTILINE)
FENCE = re.compile(
    r"^(?P<margin>[> \t]*+)(?P<fence>`{3,}+|~{3,}+)[ ]*+(?P<language>[^`\s]*+)[^`\n]*+$",
    re.MULTILINE,
)
QUOTE_MARGIN = re.compile(r"^[ \t]*+(?:>[ ]?)++", re.MULTILINE)
ADMONITION_OPTION = re.compile(r"^(?:title: *+|(?P<unseen>collapse|icon|color):.*+)", re.MULTILINE)
LISTED_FOES = re.compile(r"^[> \t]*+- ([^,`\n]++)", re.MULTILINE)  # Initiative Tracker's.
NOT_PROSE = re.compile(
    r"dataview(?:js)?|css|style|metadata|leaflet|zoommap|button|meta-bind.*|tasks|query"
)


@dataclass(frozen=True)
class Hidden:
    start: int
    end: int
    inside: Traced
    is_front_matter: bool


@dataclass(frozen=True)
class Prepared:
    markdown: Traced
    # Each by the place in the source where its stand-in starts.
    secrets: dict[int, Hidden]
    fences: dict[int, Traced]
    found: Found


def prepared(text: Traced, *, hiding: bool = True) -> Prepared:
    secrets: dict[int, Hidden] = {}
    fences: dict[int, Traced] = {}
    found: Found = {}
    text = text.sub(UNWANTED, lambda it: "\n" if it[0][0] in "\r\f\u2028\u2029" else "")
    if "\u00a0" in text.text:
        text = Traced(ODD_SPACES.sub(_plain_spaces, text.text), text.starts, text.ends)
    if hiding and may_hide(text.text):
        text = text.edited(_secrets(text, secrets))
    text = with_closed_boxes(text.edited(_fences(text, fences)))
    text = without_layout(with_references(text, found), found)
    return Prepared(with_headings(text), secrets, fences, found)


def _plain_spaces(match: re.Match[str]) -> str:
    return match[0].replace("\u00a0", " ")


def is_link(text: str, span: HiddenSpan) -> bool:
    """Its target is hidden too, and `references` takes it out."""
    return span.end - span.start == 1 or text.startswith(("[[", "![[", "@", "]"), span.start)


def _secrets(text: Traced, secrets: dict[int, Hidden]) -> Iterator[Edit]:
    for span in hidden_spans(text.text):
        if is_link(text.text, span):
            continue
        start, end, content = span
        whole = text[start:end]
        is_callout = whole.text.lstrip(" \t-*+.)0123456789").startswith(">")
        if is_callout:
            inside = whole.sub(CALLOUT_MARKS, "")
        else:
            at = whole.text.rfind(content)
            inside = whole[at : at + len(content)]
        is_front_matter = not is_callout and whole.text.lstrip().startswith(("---", "+++"))
        place = text.span(start, end)
        secrets[place[0]] = Hidden(*place, inside, is_front_matter)
        fills_lines = not (text.text[start - 1 : start] + text.text[end : end + 1]).strip("\n")
        is_block = is_callout or (fills_lines and "\n" in whole.text)
        is_block |= whole.text.startswith(("<section", "<div")) and "</p>" in whole.text
        yield start, end, f"\n\n{SECRET}\n\n" if is_block else SECRET


def _fences(text: Traced, fences: dict[int, Traced]) -> Iterator[Edit]:
    at = 0
    never_closed = set()  # Searching again for each fence would take the square of the length.
    while opening := FENCE.search(text.text, at):
        at, fence = opening.end(), opening["fence"]
        margin = "[ ]{0,3}" if opening["margin"] in "   " else r"(?![ ]{0,3}[`~])[> \t]++"
        closer = re.compile(rf"^{margin}{fence[0]}{{{len(fence)},}}+[ \t]*+$", re.MULTILINE)
        closing = None if margin in never_closed else closer.search(text.text, at)
        if closing is None:
            never_closed.add(margin)
            yield *opening.span("fence"), ""
            continue
        start, language = opening.start("fence"), opening["language"].lower()
        at = closing.end()
        if language.startswith("ad-") or ALOUD_BOX.fullmatch(language):
            inside = text[opening.end() : closing.start()]
            yield start, opening.end(), f":::{language.removeprefix('ad-')}"
            yield opening.end(), closing.start(), inside.sub(ADMONITION_OPTION, _option)
            yield closing.start(), at, ":::"
        elif language in ("encounter", "encounter-table"):
            inside = text[opening.end() : closing.start()]
            listed = (inside.group(it, 1) for it in LISTED_FOES.finditer(inside.text))
            yield start, at, joined(["`encounter: ", joined(listed, ", "), "`"])
        elif NOT_PROSE.fullmatch(language):
            yield start, at, ""
        else:
            whole = text[start:at]
            fences[text.starts[start]] = whole.sub(QUOTE_MARGIN, "") if ">" in opening[0] else whole
            yield start, at, CODE


def _option(match: re.Match[str]) -> str:
    return "" if match["unseen"] else "###### "
