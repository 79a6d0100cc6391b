"""What the journal says of showings.

No title of a player's card has a word of the page, since an undo quotes it and it stays for good.
"""

from collections.abc import Sequence

from django.utils.text import Truncator
from django.utils.translation import gettext

from campaign.table.cards import Card, entry_kind
from campaign.table.frames import REOPENING_KINDS
from campaign.table.wording import bold, in_language, phrase
from rules.packs import Text

LONGEST_OPENING = 50


def opening_words(title: Text, text: Text) -> str:
    """What a page is called in a few words. A picture has none."""
    words = in_language(title) or in_language(text).partition("\n")[0]
    return Truncator(words).chars(LONGEST_OPENING)


@entry_kind("shown")
def shown(
    *,
    page: str = "",
    title: Text = "",
    text: Text = "",
    by: str = "",
    to: Sequence[str] | None = None,
) -> Card:
    """Only the GM has `to`, which is empty for everyone."""
    if by:
        heading = phrase(gettext("%(who)s shares a clue"), who=bold(by))
    elif to is None:
        heading = phrase(gettext("The GM shows something"))
    else:
        what = opening_words(title, text) or gettext("a picture")
        heading = phrase(gettext("Shown: %(what)s"), what=bold(what))
    body = "\n".join(filter(None, (in_language(title), in_language(text))))
    return Card(heading, body=body, aloud=True, working=[", ".join(to)] if to else [])


@entry_kind("title_shown")
def title_shown(*, title: Text = "", to: Sequence[str] | None = None, **_others: object) -> Card:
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
