"""Showing something to the players, passing it on, and taking it back."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets.access import party, speaker
from campaign.creatures.sheets.models import Creature
from campaign.story.notebook import entries
from campaign.story.notebook.models import Kind, Page
from campaign.story.notebook.reading import readable, readers_of, source_of
from campaign.story.notebook.words import picture_keys, picture_markdown, plain_words
from campaign.table.actions import GM, PLAYERS, action
from campaign.table.clock import Clock
from campaign.table.forms import ActionForm, RowField
from campaign.table.play import EVERYONE, Audience, Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.state.remembering import remembered

MAX_PAGES = 10_000
MAX_TEXT_LENGTH = 100_000
MAX_TITLE_LENGTH = 200


class Origin(NamedTuple):
    """Where words are in an adventure. `scene` is the id of the first part of their scene."""

    part: UUID | None = None
    block: str = ""
    scene: UUID | None = None


class Readership(NamedTuple):
    """Who has a block. `page` is what `take_back` wants."""

    page: str
    everyone: bool
    creatures: frozenset[str]  # Their ids.


NOWHERE = Origin()


def show(
    play: Play,
    text: str,
    *,
    to: Sequence[Creature] | None = None,
    pictures: Iterable[str] = (),
    origin: Origin = NOWHERE,
    kind: Kind = Kind.PASSAGE,
    title: str = "",
) -> Page:
    """Show Markdown to these characters or, with None, to everyone and to whoever joins later.

    `pictures` are keys, and follow the text. Within it, `picture_markdown` places one.
    """
    text = "\n\n".join(filter(None, (text, *map(picture_markdown, pictures))))
    title = " ".join(title.split())[:MAX_TITLE_LENGTH]
    if not (text.strip() or title):
        raise RefusalError(gettext("There is nothing here that players may see."))
    if to is not None and not to:
        raise RefusalError(gettext("Choose who to show it to."), field="creatures")
    if len(text) > MAX_TEXT_LENGTH:
        cause = gettext("At most %d characters are shown at once. Show it in several parts.")
        raise RefusalError(cause % MAX_TEXT_LENGTH)
    readers = [str(each.pk) for each in to or ()]
    values = {"kind": kind.value, "title": title, "text": text, **origin._asdict()}
    page = add_page(play, everyone=to is None, readers=readers, **values)
    _tell(play, page)
    return page


def show_title(play: Play, title: str, origin: Origin = NOWHERE) -> Page:
    """It heads everyone's stage, and says where the clues of its scene were found."""
    return show(play, "", origin=origin, kind=Kind.TITLE, title=title)


def add_page(play: Play, **values: object) -> Page:
    if len(Page.where()) >= MAX_PAGES:
        raise RefusalError(gettext("A campaign holds at most %d passages shown.") % MAX_PAGES)
    return play.create(Page, **values | {"at": Clock.current().now})


def _tell(play: Play, page: Page) -> None:
    names = [each.name for each in readers_of(page)]
    told = partial(entries.title_shown, page=str(page.pk), title=page.title)
    if page.kind != Kind.TITLE:
        told = partial(entries.shown, **told.keywords, by=page.shared_by)
        told = partial(told, text=plain_words(page.text), pictured=bool(picture_keys(page)))
    play.tell(told(), _audience([page]), for_gm=told(to=names))


def _audience(pages: Sequence[Page]) -> Audience:
    if any(each.everyone for each in pages):
        return EVERYONE
    return gm_and(*(each.holder for page in pages for each in readers_of(page)))


def readership(block: str, kind: Kind = Kind.PASSAGE) -> Readership | None:
    """None if nobody has that block."""
    return _readerships().get((kind.value, block))


@remembered
def _readerships() -> dict[tuple[str, str], Readership]:
    found: dict[tuple[str, str], Readership] = {}
    for page in Page.where():
        if page.block:
            key = page.kind, page.block
            _page, everyone, creatures = found.get(key, ("", False, frozenset[str]()))
            creatures |= frozenset(page.readers)
            found[key] = Readership(str(page.pk), everyone or page.everyone, creatures)
    return found


class PageForm(ActionForm):
    page = RowField(readable, label=_("Passage"), gone=_("This is no longer available."))


class TakeBackForm(PageForm):
    """Without a character, from everyone."""

    creature = RowField(party, label=_("Character"), required=False)


def _showings_of(page: Page) -> list[Page]:
    source = source_of(page)
    return [each for each in Page.where() if source_of(each) == source]


@action(PageForm, by=PLAYERS)
def share_clue(play: Play, *, page: Page) -> None:
    if any(each.everyone and each.text == page.text for each in _showings_of(page)):
        raise stale(gettext("Everyone has this already."))
    copied = page.copied("everyone", "readers", "shared_by")
    _tell(play, add_page(play, **copied, everyone=True, shared_by=speaker(play.seat)))


@action(TakeBackForm, by=GM)
def take_back(play: Play, *, page: Page, creature: Creature | None) -> None:
    """Every showing of that passage, and what players have shared of it."""
    pages = _showings_of(page)
    if creature and any(each.everyone for each in pages):
        raise stale(gettext("Everyone has this. Take it back from all, then show it to some."))
    pages = [each for each in pages if not creature or str(creature.pk) in each.readers]
    if not pages:
        raise stale(gettext("There is nothing to take back."))
    audience = gm_and(creature.holder) if creature else _audience(pages)
    for each in pages:
        left = [it for it in each.readers if it != str(creature.pk)] if creature else []
        play.change(each, **{"readers": left} if left else {"archived": True})
    what = entries.opening_words(page.title, plain_words(page.text))
    for_gm = entries.taken_back(what=what, who=creature.name if creature else "")
    play.tell(entries.taken_back(), audience, for_gm=for_gm)
