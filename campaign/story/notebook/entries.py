"""What the journal says of showings.

No title of a player's card has a word of the page, since an undo quotes it and it stays for good.
"""

import re
from collections.abc import Sequence
from textwrap import shorten
from typing import TypedDict, Unpack

from django.utils.html import format_html
from django.utils.translation import gettext, gettext_lazy, pgettext

from campaign.story.notebook.reading import is_withdrawn
from campaign.story.notebook.words import LONGEST_ON_A_CARD
from campaign.table.cards import Card, entry_kind, presents_sentence
from campaign.table.frames import REOPENING_KINDS
from campaign.table.journal import WITHDRAWN
from campaign.table.wording import bold, in_language, phrase
from rules.packs import Text

LONGEST_OPENING = 40
HandoutTakenBack = TypedDict("HandoutTakenBack", {"title": Text, "from": str})


def opening_words(title: Text, text: Text) -> str:
    """What a page is called in a few words. A picture has none."""
    words = in_language(title) or in_language(text).partition("\n")[0]
    start = shorten(words[: 2 * LONGEST_OPENING], LONGEST_OPENING, placeholder="…")
    return re.sub(r"\W+…$", "…", start)


@entry_kind("shown")
def shown(
    *,
    page: str = "",
    title: Text = "",
    text: Text = "",
    pictured: bool = False,
    by: str = "",
    to: Sequence[str] | None = None,
) -> Card:
    """Only the GM has `to`, which is empty for everyone."""
    if by:
        heading = phrase(gettext("%(who)s shares a clue"), who=bold(by))
    elif to is None and pictured:
        heading = phrase(gettext("The GM shows a picture"))
    elif to is None:
        heading = phrase(gettext("The GM shows something"))
    else:
        opening = opening_words(title, text)
        what = gettext("“%s”") % opening if opening else f"({gettext('a picture')})"
        heading = format_html("{} {}", bold(pgettext("passage", "Shown")), bold(what))
    body = "\n".join(filter(None, (in_language(title), in_language(text))))
    whole = f"part/page?id={page}" if pictured or len(body) > LONGEST_ON_A_CARD else ""
    return Card(heading, body=body, aloud=True, working=[", ".join(to)] if to else [], whole=whole)


@entry_kind("title_shown")
def title_shown(*, page: str = "", title: Text = "", to: Sequence[str] | None = None) -> Card:
    if to is None:
        return Card(gettext("A new scene"), body=in_language(title), aloud=True)
    return Card(phrase(gettext("Title shown: %(title)s"), title=bold(in_language(title))))


@entry_kind("taken_back")
def taken_back(*, what: str | None = None, who: str = "") -> Card:
    if what is None:
        return Card(gettext("The GM takes something back"))
    heading = phrase(gettext("Taken back: %(what)s"), what=bold(what or gettext("a picture")))
    return Card(heading, working=[who] if who else [])


REOPENING_KINDS.add(taken_back.name)  # So that an open journal loses its words too.
WITHDRAWN |= dict.fromkeys((shown.name, title_shown.name), is_withdrawn)


# Release 0.1.0 had notes, which the GM showed as handouts. Its journals still hold these.


@entry_kind("handout")
def handout(*, title: Text | None = None, to: Sequence[str] = ()) -> Card:
    if title is None:
        return Card(gettext("The GM shows a handout"))
    heading = phrase(gettext("Handout: %(title)s"), title=bold(in_language(title)))
    return Card(heading, working=[", ".join(to)] if to else [])


@entry_kind("handout_taken_back")
def handout_taken_back(**facts: Unpack[HandoutTakenBack]) -> Card:
    return taken_back.card(what=in_language(facts["title"]), who=facts["from"])


@entry_kind("note_saved")
def note_saved(*, title: Text) -> Card:
    return Card(phrase(gettext("Note saved: %(title)s"), title=bold(in_language(title))))


presents_sentence("note_removed", gettext_lazy("Note removed: %(title)s"))
