"""From a note's Markdown to HTML that runs nothing and fetches nothing from elsewhere."""

import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import nh3
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.token import Token

from campaign.table.hiding import hidden_part
from rules.hidden_text import HiddenSpan, hidden_spans

MOST_LEVELS = 20
PICTURE_PREFIX = "picture-"
PICTURE_ADDRESS = re.compile(rf"{PICTURE_PREFIX}(\w{{1,16}})")
# Obsidian's, which read as their words.
WIKI_LINK = re.compile(r"\[\[([^\[\]]++)\]\]")
CALLOUT = re.compile(r"^(?P<quote>(?:> ?)++)\[!(?P<kind>[\w-]++)\][+-]?(?P<title>.*)", re.MULTILINE)
# A hidden part's number, between two of these, holds its place while the rest is rendered.
# It is random, so that no text holds it already.
SLOT = f"x{secrets.token_hex(8)}x"
SLOT_IN_ATTRIBUTE = re.compile(rf"{SLOT}\d+{SLOT}")
FILLED = re.compile(
    rf"""<p>{SLOT}(?P<block>\d+){SLOT}</p>|(?P<tag><(?:[^>"]|"[^"]*+")*+>)"""
    rf"|{SLOT}(?P<inline>\d+){SLOT}"
)
WEB_ADDRESS = re.compile(r"https?://|mailto:", re.IGNORECASE)
HEADINGS = {"h1": "h3", "h2": "h4", "h3": "h5"}  # They come under the note's title.
ALIGNMENTS = {"text-align:center": "center", "text-align:right": "right"}

CLEANER = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "h3", "h4", "h5", "h6", "blockquote", "pre", "code", "em", "strong"),
        *("s", "a", "img", "ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"),
    },
    attributes={
        "a": {"href", "title"},
        "img": {"src", "alt", "width", "height"},
        "ol": {"start"},
        "th": {"class"},
        "td": {"class"},
    },
    set_tag_attribute_values={"a": {"target": "_blank"}, "img": {"loading": "lazy"}},
    url_schemes={"http", "https", "mailto"},
)

Sizes = Mapping[str, tuple[int, int]]


def as_html(text: str, sizes: Sizes, address: str) -> SafeString:
    """`sizes` holds the pictures that exist, each served at `address` followed by its key."""
    return _rendered(_parsed(text), sizes, address)


def as_gm_html(text: str, sizes: Sizes, address: str) -> SafeString:
    """With each hidden part in its place, set off. Each is rendered apart from the rest."""
    pieces: list[str] = []
    parts: list[str] = []
    at = 0
    for span in hidden_spans(text):
        pieces.append(text[at : span.start])
        at = span.end
        if span.content:
            gap = "\n\n" if _is_block(text, span) else ""
            pieces.append(f"{gap}{SLOT}{len(parts)}{SLOT}{gap}")
            parts.append(span.content)

    def filled(found: re.Match[str]) -> str:
        if found["tag"]:
            return SLOT_IN_ATTRIBUTE.sub("", found["tag"])
        if found["block"]:
            return hidden_part(as_html(parts[int(found["block"])], sizes, address), "div")
        tokens = PARSER.parseInline(parts[int(found["inline"])])
        return hidden_part(_rendered(_tidied(tokens), sizes, address))

    return mark_safe(FILLED.sub(filled, as_html("".join([*pieces, text[at:]]), sizes, address)))


def _is_block(text: str, span: HiddenSpan) -> bool:
    return "\n" in text[span.start : span.end] and text[span.start - 1 : span.start] in ("", "\n")


def _rendered(tokens: list[Token], sizes: Sizes, address: str) -> SafeString:
    env = {"sizes": sizes, "address": address}
    return mark_safe(CLEANER.clean(PARSER.renderer.render(tokens, PARSER.options, env)))


def keys_named(text: str) -> set[str]:
    """Of the pictures that a text may show, and perhaps of others."""
    return set(PICTURE_ADDRESS.findall(text))


def picture_keys(text: str) -> set[str]:
    """Those that a reader sees: not one that is only named, in code or in a link."""
    return {key for token in _inline(_parsed(text)) if (key := _key_of(token))}


def _key_of(token: Token) -> str:
    source = str(token.attrs.get("src", ""))
    return source.removeprefix(PICTURE_PREFIX) if source.startswith(PICTURE_PREFIX) else ""


def _inline(tokens: Sequence[Token]) -> Iterator[Token]:
    return (child for token in tokens for child in token.children or ())


@lru_cache(maxsize=16)
def _parsed(text: str) -> list[Token]:
    """Kept, since every reader of an open note fetches it again as the game goes on."""
    return _tidied(PARSER.parse(CALLOUT.sub(_callout_title, text)))


def _callout_title(found: re.Match[str]) -> str:
    return f"{found['quote']}**{found['title'].strip() or found['kind'].capitalize()}**"


def _tidied(tokens: list[Token]) -> list[Token]:
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = HEADINGS.get(token.tag, "h6")
        # The content security policy forbids a style attribute.
        if alignment := ALIGNMENTS.get(str(token.attrs.pop("style", ""))):
            token.attrs["class"] = alignment
    for token in _inline(tokens):
        if token.type == "link_open" and not WEB_ADDRESS.match(str(token.attrs["href"])):
            del token.attrs["href"]
        elif token.type == "text":
            token.content = WIKI_LINK.sub(r"\1", token.content)
    return tokens


def _picture(renderer: Any, tokens: Sequence[Token], at: int, options: Any, env: Any) -> str:
    key = _key_of(tokens[at])
    caption = renderer.renderInlineAsText(tokens[at].children or (), options, env)
    if key not in env["sizes"]:
        words = _("picture not shown") if key else _("only uploaded pictures are shown")
        return format_html("<em>[{}]</em>", " · ".join(filter(None, (caption, words))))
    markup = (
        '<a href="{0}" title="{1}"><img src="{0}?small" alt="{2}" width="{3}" height="{4}"></a>'
    )
    enlarge = _("Enlarge the picture")
    return format_html(
        markup, env["address"] + key, enlarge, caption or enlarge, *env["sizes"][key]
    )


def _too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Read as plain lines. At its own limit the parser would drop them, and a list takes two."""
    return state.level >= MOST_LEVELS - 2 and paragraph(state, start, end, silent)


# This preset reads tables, and leaves HTML as text. A line break is kept, as in a letter or a song.
PARSER = MarkdownIt("js-default", {"breaks": True, "maxNesting": MOST_LEVELS})
PARSER.block.ruler.before("blockquote", "too_deep", _too_deep)
PARSER.disable("reference")  # One long address, cited thousands of times, would make megabytes.
PARSER.add_render_rule("image", _picture)
