"""Walks markdown-it's tokens, and gives each paragraph, item and box its kind."""

import re
from itertools import accumulate

from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin

from rules.adventure import aloud
from rules.adventure.aloud_words import kind_of_box
from rules.adventure.creature_blocks import as_stat_block, with_stat_blocks
from rules.adventure.leaves import Leaf
from rules.adventure.paragraphs import leaves_of_lines
from rules.adventure.parsers import parser
from rules.adventure.plain import folded
from rules.adventure.preparing import Prepared
from rules.adventure.traced import BOX, Traced, joined
from rules.hidden_text import SECRET_NAMES

LONG_PARAGRAPH = 2_000
CALLOUT = re.compile(r"\[!(?P<kind>[^\[\]|]++)[^\[\]]*+\][+-]?[ ]*+")
# A line's first letter settles its block. The parser, which is slow, is spared the others.
LINE_START = re.compile(rf"[^#{BOX}A-Za-z]*+[A-Za-z]")

# Tables are found line by line, since people write many that Markdown would refuse or trim.
_parser = parser().disable(["table", "fence", "lheading"])
_parser.use(container_plugin, "box", marker=BOX, validate=lambda *_line: True)
_parser.core.ruler.disable(["normalize", "inline", "text_join"])


def leaves_of(text: Prepared) -> list[Leaf]:
    return aloud.with_labelled(with_stat_blocks(_Walker(text, skims=False).leaves()))


def skimmed(text: Prepared) -> list[Leaf]:
    """Quicker, and enough to cut it: a box is one quote, and a short paragraph is left whole."""
    return _Walker(text, skims=True).leaves()


class _Walker:
    def __init__(self, text: Prepared, *, skims: bool) -> None:
        self.prepared, self.text, self.skims = text, text.markdown, skims
        self.lines = self.text.text.split("\n")
        self.line_starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        self.parsed = [it[0] if (it := LINE_START.match(line)) else line for line in self.lines]
        self.found: list[Leaf] = []
        self.boxes: list[_Box] = []
        self.depth = 0
        self.marker = ""  # Of the item whose first paragraph is yet to come.

    def leaves(self) -> list[Leaf]:
        tokens = _parser.parse("\n".join(self.parsed))
        for place, token in enumerate(tokens):
            if token.type == "paragraph_open":
                self._paragraph(tokens[place + 1])
            elif token.type == "heading_open":
                self._heading(token, tokens[place + 1].content)
            elif token.type == "list_item_open":
                self.depth += 1
                self.marker = f"{token.info}." if token.info else "•"
            elif token.type == "list_item_close":
                self.depth -= 1
                self.marker = ""
            elif token.type in ("blockquote_open", "container_box_open"):
                kind = token.info.strip(BOX) or "quote"
                self.boxes.append(_Box(kind, self.found, self._cut_at(_line_of(token), self.depth)))
                self.found = []
            elif token.type in ("blockquote_close", "container_box_close"):
                box = self.boxes.pop()
                self.found = box.skimmed(self.found) if self.skims else box.closed(self.found)
        return self.found

    def _cut_at(self, line: int, depth: int) -> int | None:
        return None if self.boxes or depth else self.text.starts[self.line_starts[line]]

    def _heading(self, token: Token, content: str) -> None:
        line = _line_of(token)
        hashes = self.lines[line].find(token.markup) + len(token.markup)
        first = self.line_starts[line] + self.lines[line].find(content, hashes)
        cut_at = self._cut_at(line, self.depth)
        if content:
            level = 0 if cut_at is None else len(token.markup)
            body = self.text[first : first + len(content)]
            box = self.boxes[-1] if self.boxes and not self.found else None
            if box and box.kind == "citation" and len(token.markup) == 6 and not box.title:
                box.title = body  # An admonition's, which comes as the least of headings.
            else:
                self.found.append(Leaf("heading", body, cut_at, level, self.depth))

    def _paragraph(self, inline: Token) -> None:
        lines, indents = [], []
        for number, written in enumerate(inline.content.split("\n"), _line_of(inline)):
            if length := len(written.strip()):
                start, indent = self.line_starts[number], len(self.parsed[number].rstrip()) - length
                lines.append(self.text[start + indent : start + len(self.lines[number].rstrip())])
                indents.append(indent)
        is_opening = self.boxes and not (self.found or self.boxes[-1].title)
        if lines and is_opening and (callout := CALLOUT.match(lines[0].text)):
            self.boxes[-1].name(callout["kind"], lines[0][callout.end() :])
            lines, indents = lines[1:], indents[1:]
        if self.skims and lines and sum(map(len, lines)) < LONG_PARAGRAPH:
            leaves = [Leaf("paragraph", joined(lines))]
        else:
            leaves = leaves_of_lines(lines, indents, self.prepared.fences, in_box=bool(self.boxes))
        for leaf in leaves:
            leaf.depth = self.depth
            leaf.cut_at = None if self.boxes or self.depth else leaf.body.starts[0]
        if leaves and self.marker:
            leaves[0].marker, self.marker = self.marker, ""
            leaves[0].cut_at = self._cut_at(_line_of(inline), self.depth - 1)
            leaves[0].kind = "item" if leaves[0].kind == "paragraph" else leaves[0].kind
        self.found += leaves


class _Box:
    """A quote, a callout, or a box of Homebrewery's or of HTML."""

    def __init__(self, kind: str, above: list[Leaf], cut_at: int | None) -> None:
        self.kind, self.above, self.cut_at = kind, above, cut_at
        self.title: Traced | None = None
        self.is_secret = False

    def name(self, callout: str, title: Traced) -> None:
        self.kind, self.title = kind_of_box(folded(callout).strip()), title or None
        self.is_secret = bool(re.match(rf"\s*{SECRET_NAMES}\b", callout, re.IGNORECASE))

    def skimmed(self, inside: list[Leaf]) -> list[Leaf]:
        if body := inside[-1].body if inside else self.title:
            self.above.append(Leaf("quote", body, self.cut_at))
        return self.above

    def closed(self, inside: list[Leaf]) -> list[Leaf]:
        """What stands above it, then its own blocks."""
        if self.title:
            is_text = aloud.is_a_passage(self.title) or (self.kind != "note" and not inside)
            inside = [Leaf("paragraph" if is_text else "heading", self.title), *inside]
        inside = with_stat_blocks(inside)
        is_headed = [leaf.kind for leaf in inside[:1]] == ["heading"]
        if self.kind == "stats" or (is_headed and any(leaf.name for leaf in inside[1:3])):
            inside = as_stat_block(inside)
        if not self.is_secret:
            inside = aloud.boxed(self.kind, inside, self.above, is_titled=bool(self.title))
        for leaf in inside:
            leaf.aside |= leaf.kind != "aloud"
            leaf.is_note |= self.kind == "note" and leaf.kind != "aloud"
            leaf.is_sealed |= self.is_secret
            leaf.kind = "quote" if leaf.kind == "paragraph" else leaf.kind
        if inside:
            inside[0].cut_at = self.cut_at
        self.above += inside
        return self.above


def _line_of(token: Token) -> int:
    return token.map[0] if token.map else 0
