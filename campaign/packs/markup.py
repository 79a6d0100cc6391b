"""HTML and Markdown as plain text, which is all that a row holds."""

import html
import re

import nh3
from markdown_it import MarkdownIt

from campaign.packs.decoding import tidied

BREAKS = re.compile(r"<(?:br|hr|/?(?:p|div|li|tr|h[1-6]|blockquote))\b[^<>]*>", re.IGNORECASE)
CELL_ENDS = re.compile(r"</t[dh]>", re.IGNORECASE)
INLINE_SIGNS = re.compile(r"[*_`\\<&~]|\]\(")
ATTRIBUTES = re.compile(r"\{:[^{}]*\}")  # Jekyll's, as in {:target="_blank"}.
TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9])")  # In 1d6*10, no emphasis.
MOST_TAGS = 2000  # Parsing takes the square of their depth.

_markdown = MarkdownIt("js-default", {"html": True})


def plain_html(markup: str) -> str:
    if "<" in markup:
        markup = CELL_ENDS.sub(" ", BREAKS.sub("\n", markup))
        if markup.count("<") > MOST_TAGS:
            markup = re.sub(r"<[^<>]*>", "", markup).replace("<", "&lt;")
        markup = nh3.clean(markup, tags=set())
    lines = tidied(html.unescape(markup)).split("\n")
    return "\n".join(filter(None, (re.sub(r"[ \t]+", " ", line).strip() for line in lines)))


def plain_markdown(text: str) -> str:
    text = ATTRIBUTES.sub("", text).strip()
    if not INLINE_SIGNS.search(text):
        return text
    return plain_html(_markdown.renderInline(TIMES.sub(r"\\*", text)))
