"""Boxes that have no closing mark, rewritten as `:::name … :::`, which `layout` reads."""

import re
from collections.abc import Iterator

from rules.adventure.aloud_words import kind_of_box
from rules.adventure.traced import Edit, Traced, joined
from rules.hidden_text import INDENTED_LINES

ADMONITION = re.compile(  # MkDocs.
    r"^(?:!!!|\?\?\?\+?)[ ](?P<name>[a-z][\w-]*+)[ ]*+(?:\"(?P<title>.*)\")?[ ]*+$"
    rf"(?P<inside>{INDENTED_LINES})",
    re.MULTILINE,
)
INDENT = re.compile(r"^(?:[ ]{1,4}|\t)", re.MULTILINE)
LINES = re.compile(r"^[ \t]*+\S.*+(?:\n[ \t]*+\S.*+)*+", re.MULTILINE)
# Jekyll and Hugo give a block a class on the line above it, or below.
CLASS = re.compile(
    r"\A\{:?[ ]*+\.([\w-]++)[^{}\n]*+\}$|^\{:?[ ]*+\.([\w-]++)[^{}\n]*+\}\s*+\Z", re.MULTILINE
)


def with_closed_boxes(text: Traced) -> Traced:
    if "!!! " in text.text or "???" in text.text:
        text = text.sub(ADMONITION, lambda match: _admonition(text, match))
    return text.edited(_classed(text)) if "{:" in text.text or "{." in text.text else text


def _admonition(text: Traced, match: re.Match[str]) -> Traced:
    title = text.group(match, "title") if match["title"] else ""
    inside = text.group(match, "inside").sub(INDENT, "")
    head = text.instead(match.start(), match.start() + 1, f":::{match['name']} ")
    return joined([head, title, inside, "\n:::"])


def _classed(text: Traced) -> Iterator[Edit]:
    for lines in LINES.finditer(text.text):
        named = CLASS.search(lines[0])
        if named and kind_of_box(name := (named[1] or named[2]).lower()) != "note":
            yield lines.start(), lines.start(), f":::{name}\n"
            yield lines.end(), lines.end(), "\n:::"
