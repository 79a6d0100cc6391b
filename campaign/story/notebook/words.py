"""A page's Markdown as players get it: as HTML, as plain words, and the pictures in it."""

import html
import re

from django.utils.html import strip_tags

from campaign.story.notebook import markup
from rules.hidden_text import split_hidden
from rules.packs import Text

PICTURE_PREFIX = "picture-"
BETWEEN_CELLS = re.compile(r"</t[dh]>\s*(?=<t[dh])")
LINE_ENDS = re.compile(r"\s*\n\s*")


def picture_markdown(key: str) -> str:
    return f"![]({PICTURE_PREFIX}{key})"


def plain_words(text: Text) -> Text:
    if not isinstance(text, str):
        return {language: str(plain_words(each)) for language, each in text.items()}
    rendered = BETWEEN_CELLS.sub(" · ", markup.as_html(split_hidden(text).shown, {}, ""))
    return LINE_ENDS.sub("\n", html.unescape(strip_tags(rendered))).strip()
