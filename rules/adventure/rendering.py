"""From Markdown to HTML that runs nothing and fetches nothing. Only callbacks are trusted."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import Any

from markdown_it.token import Token

from rules.adventure.blocks import Block, Picture, Secret
from rules.adventure.parsers import parser
from rules.adventure.phrases import Phrase
from rules.adventure.plain import WEB_LINK
from rules.adventure.traced import PICTURE, RESERVED, SECRET, Edit, Traced
from rules.hidden_text import split_hidden

# These hold the place of a callback's HTML while the rest is rendered. The brackets around a slot
# count as punctuation, so that an emphasis can end just before it.
SLOT, CHIP, NUMBERED, END_OF_CHIP = "\ufde0", "\ufde1", "\ufde2", "\ufde3"
FILLED = re.compile(
    rf"(?P<p><p>)?⁅{SLOT}(?P<slot>\d++)⁆(?(p)</p>)"
    rf"|{CHIP}(?P<chip>\d++){NUMBERED}(?P<inside>[^{CHIP}{END_OF_CHIP}]*+){END_OF_CHIP}?"
)
STAND_IN = re.compile(f"[{SECRET}{PICTURE}]")
OTHER_MARKS = re.compile("[\ufdd0-\ufddf]")
MARKS = re.compile(f"[{RESERVED}]")
TAG = re.compile(r"<(?!br\b)[^<>]*+>")
WIKI_LINK = re.compile(r"\[\[([^\[\]]++)\]\]")
CALLOUT = re.compile(r"^(?P<quote>(?:> ?)++)\[!(?P<kind>[\w-]++)\][+-]?(?P<title>.*)", re.MULTILINE)
WEB_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)
HEADINGS = {"h1": "h3", "h2": "h4", "h3": "h5"}  # They come under the page's own.
ALIGNMENTS = {"text-align:center": "center", "text-align:right": "right"}
MOST_EMPTY_CELLS = 2000  # Markdown gives every row as many cells as its headings.

Draw = Callable[[Picture], str]


def gm_html(
    block: Block,
    *,
    phrase: Callable[[Phrase], str],
    picture: Draw,
    secret: Callable[[str, str], str],
) -> str:
    """A heading comes without its tag, and an item without its bullet.

    `secret` sets off the HTML of a hidden part, in the element that it is given: span or div.
    """
    return _GmRenderer(block.phrases, phrase, picture, secret).html(block, block.kind == "heading")


def public_html(markdown: str, picture: Draw = lambda _picture: "") -> str:
    """What a player reads of a text."""
    return _html(_public_tokens(markdown), picture)


def pictures_in(markdown: str) -> list[Picture]:
    """Those that `public_html` draws: not one that is hidden, or only named in code."""
    tokens = _inline(_public_tokens(markdown))
    return [_picture_of(token) for token in tokens if token.type == "image"]


class _GmRenderer:
    def __init__(
        self,
        phrases: Sequence[Phrase],
        phrase: Callable[[Phrase], str],
        picture: Draw,
        secret: Callable[[str, str], str],
    ) -> None:
        self.phrases = sorted(phrases, key=lambda each: each.start)
        self.starts = [each.start for each in self.phrases]
        self.phrase, self.picture, self.secret = phrase, picture, secret

    def html(self, block: Block, is_inline: bool) -> str:
        if block.kind == "code" and not block.body.text.startswith(("```", "~~~")):
            return f"<pre>{escape(block.text)}</pre>"
        parts: dict[int, Secret | Picture] = {it.start: it for it in block.secrets}
        parts.update({it.start: it for it in block.pictures})
        chips = self._chips_of(block)
        text = OTHER_MARKS.sub("", self._marked(block.body, chips, parts).text)

        def filled(match: re.Match[str]) -> str:
            if match["chip"]:
                inside = match["inside"]
                slots = "".join(map(filled, FILLED.finditer(inside)))
                return self.phrase(chips[int(match["chip"])]) + "".join(TAG.findall(inside)) + slots
            part = parts[int(match["slot"])]
            if isinstance(part, Secret):
                return self._secret(part, is_alone=bool(match["p"]))
            return f"<p>{self.picture(part)}</p>" if match["p"] else self.picture(part)

        tokens = _tidied(_parser.parseInline(text)) if is_inline else _tokens(text)
        return MARKS.sub("", FILLED.sub(filled, _html(tokens, self.picture))).strip()

    def _chips_of(self, block: Block) -> list[Phrase]:
        """Those of its own words, and not of its secrets."""
        first, last = bisect_left(self.starts, block.start), bisect_left(self.starts, block.end)
        chips: list[Phrase] = []
        for each in self.phrases[first:last]:
            words = block.body.text[slice(*block.body.indexes(each.start, each.end))]
            if words.strip(f"{SECRET}\n") and (not chips or chips[-1].end <= each.start):
                chips.append(each)
        return chips

    def _marked(
        self, body: Traced, chips: list[Phrase], parts: dict[int, Secret | Picture]
    ) -> Traced:
        starts, ends = [it.start for it in chips], [it.end for it in chips]

        def unlinked(link: re.Match[str]) -> Traced | None:
            """A button cannot be inside a link."""
            start, end = body.span(*link.span())
            has_chip = bisect_right(ends, start) < bisect_left(starts, end)
            return body.group(link, "words") if has_chip else None

        text = body.sub(WEB_LINK, unlinked)
        edits: list[Edit] = []
        for number, chip in enumerate(chips):
            first, last = text.indexes(chip.start, chip.end)
            edits += [(first, first, f"{CHIP}{number}{NUMBERED}"), (last, last, END_OF_CHIP)]
        for mark in STAND_IN.finditer(text.text):
            at = text.starts[mark.start()]
            edits.append((*mark.span(), f"⁅{SLOT}{at}⁆" if at in parts else ""))
        return text.edited(sorted(edits, key=lambda edit: edit[:2]))

    def _secret(self, secret: Secret, *, is_alone: bool) -> str:
        if not is_alone:
            words = (self.html(block, is_inline=block.kind != "code") for block in secret.blocks)
            return self.secret("<br>".join(words), "span")
        parts = []
        for is_listed, blocks in groupby(secret.blocks, lambda block: bool(block.marker)):
            html = "".join(map(self._framed, blocks))
            parts.append(f"<ul>{html}</ul>" if is_listed else html)
        return self.secret("".join(parts), "div")

    def _framed(self, block: Block) -> str:
        if block.marker:
            number = f"{block.marker} " if block.marker != "•" else ""
            return f"<li>{number}{self.html(block, is_inline=block.kind == 'item')}</li>"
        if block.kind == "heading":
            return f"<p><strong>{self.html(block, is_inline=True)}</strong></p>"
        html = self.html(block, is_inline=False)
        return f"<blockquote>{html}</blockquote>" if block.aside or block.kind == "aloud" else html


def _public_tokens(markdown: str) -> list[Token]:
    return _tokens(CALLOUT.sub(_callout_title, split_hidden(markdown).shown))


def _callout_title(found: re.Match[str]) -> str:
    return f"{found['quote']}**{found['title'].strip() or found['kind'].capitalize()}**"


@lru_cache(maxsize=32)
def _tokens(text: str) -> list[Token]:
    """Kept, since every reader of an open passage fetches it again as the game goes on."""
    runs = ([line.count("|") for line in run.split("\n")] for run in text.split("\n\n"))
    is_sparse = sum(len(run) * max(run) for run in runs) > 4 * text.count("|") + MOST_EMPTY_CELLS
    return _tidied((_parser_without_tables if is_sparse else _parser).parse(text))


def _tidied(tokens: list[Token]) -> list[Token]:
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = HEADINGS.get(token.tag, "h6")
        token.info = ""
        # The content security policy forbids a style attribute.
        if alignment := ALIGNMENTS.get(str(token.attrs.pop("style", ""))):
            token.attrs["class"] = alignment
    for token in _inline(tokens):
        if token.type == "link_open":
            address = str(token.attrs["href"])
            apart = {"href": address, "target": "_blank", "rel": "noopener noreferrer"}
            token.attrs = {**apart} if WEB_ADDRESS.match(address) else {}
        elif token.type == "text":
            token.content = WIKI_LINK.sub(r"\1", token.content)
    return tokens


def _inline(tokens: Sequence[Token]) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or ())


def _html(tokens: list[Token], picture: Draw) -> str:
    html: str = _parser.renderer.render(tokens, _parser.options, {"picture": picture})
    return html


def _picture_of(token: Token) -> Picture:
    caption = "".join(child.content for child in token.children or ())
    return Picture(0, 0, str(token.attrs["src"]), MARKS.sub("", caption))


def _image(_renderer: Any, tokens: Sequence[Token], at: int, _options: Any, env: Any) -> str:
    draw: Draw = env["picture"]
    return draw(_picture_of(tokens[at]))


_parser = parser()
_parser.add_render_rule("image", _image)
_parser_without_tables = parser().disable("table")
