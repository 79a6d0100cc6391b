"""A page's Markdown as players get it: as HTML, as plain words, and the pictures in it."""

import html
import re
from typing import TypedDict

from django.template.defaultfilters import linebreaksbr
from django.utils.html import format_html, strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaign.story.adventures.pictures import PICTURE_PREFIX, picture_by_key
from campaign.story.notebook.models import Page
from campaign.table.wording import in_language
from rules.adventure import Picture, pictures_in, public_html
from rules.hidden_text import split_hidden
from rules.packs import Text

PICTURE_MARKUP = (
    '<a href="{0}" target="_blank" title="{1}">'
    '<img src="{0}?small" alt="{2}" width="{3}" height="{4}" loading="lazy"></a>'
)
BETWEEN_CELLS = re.compile(r"</t[dh]>\s*(?=<t[dh])")
LINE_ENDS = re.compile(r"\s*\n\s*")
# What a phone's card has room for, what it has beside a picture, and what can be set large.
LONGEST_ON_A_CARD, LONGEST_CAPTION, LONGEST_BRIEF = 600, 160, 360
MOST_LINES = 5


class Wording(TypedDict):
    id: str
    title: str
    html: str
    is_cut: bool  # The HTML is only its start.
    is_brief: bool  # A few words, and no picture.
    is_picture: bool  # One picture, and at most a caption.


def picture_markdown(key: str) -> str:
    return f"![]({PICTURE_PREFIX}{key})"


def shown_text(written: Text) -> str:
    return split_hidden(in_language(written)).shown


def picture_keys(page: Page) -> list[str]:
    """Those that its readers see: not one that is hidden, or only named in code or in a link."""
    return [key for each in pictures_in(shown_text(page.text)) if (key := _key_of(each))]


def _key_of(picture: Picture) -> str:
    is_stored = picture.target.startswith(PICTURE_PREFIX)
    return picture.target.removeprefix(PICTURE_PREFIX) if is_stored else ""


def _picture_html(page: Page, key: str, caption: str = "") -> SafeString:
    stored = picture_by_key(key)
    if stored is None:
        return SafeString()
    address, enlarge = f"shown/{page.pk}/{key}", _("Enlarge the picture")
    size = stored.width, stored.height
    return format_html(PICTURE_MARKUP, address, enlarge, caption or enlarge, *size)


def plain_words(text: Text) -> Text:
    if not isinstance(text, str):
        return {language: str(plain_words(each)) for language, each in text.items()}
    return _plain(public_html(text))


def _plain(markup: str) -> str:
    words = html.unescape(strip_tags(BETWEEN_CELLS.sub(" · ", markup)))
    return LINE_ENDS.sub("\n", words).strip()


def wording_of(page: Page, *, whole: bool) -> Wording:
    """Unless it is wanted whole, a long page gives its first picture and its first words."""
    markup = public_html(
        in_language(page.text), lambda it: _picture_html(page, _key_of(it), it.caption)
    )
    words, pictures = _plain(markup), markup.count("<img")
    longest = LONGEST_CAPTION if pictures else LONGEST_ON_A_CARD
    fits = pictures <= 1 and len(words) <= longest and words.count("\n") < MOST_LINES
    if not (whole or fits):
        start = Truncator("\n".join(words.split("\n")[:MOST_LINES])).chars(longest // 2)
        first = "".join(_picture_html(page, key) for key in picture_keys(page)[:1])
        markup = first + format_html("<p>{}</p>", linebreaksbr(start))
    return {
        "id": str(page.pk),
        "title": shown_text(page.title),
        "html": mark_safe(markup),
        "is_cut": not (whole or fits),
        "is_brief": fits and not pictures and len(words) <= LONGEST_BRIEF,
        "is_picture": fits and bool(pictures),
    }
