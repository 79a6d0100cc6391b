"""Reading the journal. Pages, sockets, history and the API all pass this one filter."""

import json
import zlib
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from typing_extensions import TypedDict

from campaign.table.cards import Card, card_of, is_as_typed, searchable_words
from campaign.table.entry_icons import icon_of
from campaign.table.hiding import marking_hidden, without_hidden
from campaign.table.models import Entry, Facts, Role, Seat
from campaign.table.searching import search_words
from campaign.table.state import history
from campaign.table.wording import in_language, plain
from rules.hidden_text import may_hide

FEED_PAGE = 30
API_PAGE = 200
MAX_DICE_SHOWN = 20
READINGS_KEPT = 64  # Enough for the sockets of one table to share an action's entries.

# Kinds of entry that are talk and not play: going back in the game leaves them as they are.
TALK: set[str] = set()
ARRIVALS: set[str] = set()  # Likewise, those that tell of a player who sits down.
# By kind: whether a player, who once read these facts, has since lost the right to.
WITHDRAWN: dict[str, Callable[[Facts, Seat], bool]] = {}


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    more: bool


class News(TypedDict):
    """What a rewrite has changed for one reader."""

    lines: list[dict[str, str]]  # Each in every language.
    retold: bool  # It has folded entries that they may read.


class LastSeen(NamedTuple):
    """A page's last entry. Its date tells it from another that took its number after a restore."""

    seq: int = 0
    check: str = ""

    @classmethod
    def at(cls, seq: int, created_at: datetime) -> "LastSeen":
        return cls(seq, f"{zlib.crc32(str(created_at.timestamp()).encode()):x}")


def may_read(seat: Seat, entry: Entry) -> bool:
    return seat.is_gm or entry.public or str(seat.id) in entry.readers


def is_told_to(seat: Seat, entry: Entry) -> bool:
    """A program would count twice an entry that replaces one which still stands."""
    return may_read(seat, entry) and entry.replaces is None


def as_played_right(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Of these, the ones that stand, in their latest version."""
    standing = entries.filter(undone=False)
    return standing.exclude(seq__in=standing.exclude(replaces=None).values("replaces"))


def readable(seat: Seat) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign_id=seat.campaign_id)
    entries = entries.defer("words", "gm_words", "changes", "dice", "recording")
    if seat.is_screen:
        return entries.filter(public=True)
    addressed = Q(public=True) | Q(readers__contains=str(seat.id))
    return entries if seat.is_gm else entries.filter(addressed)


def latest_seq(seat: Seat) -> int:
    return last_seen(seat).seq


def last_seen(seat: Seat) -> LastSeen:
    return _seen(next((it for it in history.newest_first() if may_read(seat, it)), None))


def is_erased(seat: Seat, seen: LastSeen) -> bool:
    """An entry that the seat may not read counts as erased, so no guess can find one out."""
    entry = history.entry(seen.seq)
    return bool(seen.seq) and _seen(entry if entry and may_read(seat, entry) else None) != seen


def _seen(entry: Entry | None) -> LastSeen:
    return LastSeen.at(entry.seq, entry.created_at) if entry else LastSeen()


def latest_public_seq() -> int:
    return next((entry.seq for entry in history.newest_first(public=True)), 0)


def first_page(entries: QuerySet[Entry], size: int) -> Page:
    found = list(entries[: size + 1])
    return Page(found[:size], more=len(found) > size)


def page_after(seat: Seat, after: int, *, looked_at: int = 0, size: int | None = None) -> Page:
    """`looked_at` is the campaign's seq when this reader last had all there was."""
    size = size or API_PAGE
    if (revised := history.revised_after(max(after, looked_at))) is None:
        return first_page(readable(seat).filter(seq__gt=after, replaces=None).order_by("seq"), size)
    new = sorted(
        (it for it in revised if it.seq > after and is_told_to(seat, it)), key=lambda it: it.seq
    )
    return Page(new[:size], more=len(new) > size)


def revised_after(seat: Seat, after: int, *, looked_at: int = 0) -> Page:
    """New entries, and older ones whose look has changed."""
    if (revised := history.revised_after(max(after, looked_at))) is None:
        stored = readable(seat).filter(revised__gt=after).order_by("revised", "seq")
        return first_page(stored, FEED_PAGE)
    entries = [each for each in revised if may_read(seat, each)]
    return Page(entries[:FEED_PAGE], more=len(entries) > FEED_PAGE)


def feed(seat: Seat, *, before: int | None = None, search: str = "", edits: bool = False) -> Page:
    """Newest first. `edits` gives the quiet entries in place of the others."""
    entries = readable(seat).filter(quiet=edits)
    if before is not None:
        entries = entries.filter(seq__lt=before)
    words = search_words(search)
    entries = entries.filter(replaces=None) if words else entries.filter(folded=False)
    for word in words:
        if seat.is_gm:
            entries = entries.filter(Q(words__contains=word) | Q(gm_words__contains=word))
        else:
            entries = entries.filter(words__contains=word, undone=False)
    entries = entries.order_by("-seq")
    if seat.is_gm or not words:
        return first_page(entries, FEED_PAGE)
    found = list(islice(_showing_words(entries, seat, words), FEED_PAGE + 1))
    return Page(found[:FEED_PAGE], more=len(found) > FEED_PAGE)


def _showing_words(entries: QuerySet[Entry], seat: Seat, words: list[str]) -> Iterator[Entry]:
    """An entry's stored words include what its writer hid, which a player must not find it by."""
    rest = entries
    while True:
        page = first_page(rest, FEED_PAGE + 1)
        for entry in page.entries:
            facts = facts_shown(entry, seat)
            shown = None if facts == entry.facts else searchable_words(entry.kind, facts)
            if shown is None or all(word in shown for word in words):
                yield entry
        if not page.more:
            return
        rest = entries.filter(seq__lt=page.entries[-1].seq)


def facts_shown(entry: Entry, seat: Seat) -> Facts:
    return _facts(_as_it_stands(entry, seat), gm=seat.is_gm)


def _as_it_stands(entry: Entry, seat: Seat) -> Entry:
    if seat.is_gm or entry.kind not in WITHDRAWN or not WITHDRAWN[entry.kind](entry.facts, seat):
        return entry
    emptied = copy(entry)
    emptied.facts = {}
    return emptied


def _facts(entry: Entry, *, gm: bool) -> Facts:
    """The one way from an entry's facts to a reader."""
    facts = entry.facts_for(gm=gm)
    if gm or not may_hide(json.dumps(facts)):
        return facts
    shown = without_hidden(facts)
    return shown | {"text": facts["text"]} if is_as_typed(entry.kind, facts) else shown


def card_for(entry: Entry, seat: Seat) -> Card:
    facts, news = facts_shown(entry, seat), _news(entry, _reader(entry, seat))
    return _card(entry.kind, facts, news, undone=entry.undone, gm=seat.is_gm)


def title_for_gm(entry: Entry) -> str:
    return plain(card_of(entry.kind, entry.facts_for(gm=True)).title)


def as_json(entry: Entry, seat: Seat) -> Facts:
    return _as_json(*_reading(entry, seat))


def as_html(entry: Entry, seat: Seat) -> SafeString:
    return _as_html(*_reading(entry, seat))


def _reading(entry: Entry, seat: Seat) -> tuple[Any, ...]:
    """With the entry's identity, since it equals a copy of itself that has been undone."""
    entry = _as_it_stands(entry, seat)
    return entry, _reader(entry, seat), id(entry), get_language()


def _reader(entry: Entry, seat: Seat) -> str:
    """Players all read the same, unless the entry has news for each."""
    return Role.GM if seat.is_gm else str(seat.pk) if entry.news else Role.PLAYER


def _news(entry: Entry, reader: str) -> News | None:
    news: News | None = (entry.news or {}).get(reader)
    return news if reader == Role.GM else without_hidden(news)


@lru_cache(maxsize=READINGS_KEPT)
def _as_json(entry: Entry, reader: str, *_also_by: object) -> Facts:
    gm, news = reader == Role.GM, _news(entry, reader)
    card = _card(entry.kind, _facts(entry, gm=gm), news, undone=entry.undone, gm=gm)
    return {"seq": entry.seq, "kind": entry.kind, "text": card.text, **_marks(entry), **card.api}


@lru_cache(maxsize=READINGS_KEPT)
def _as_html(entry: Entry, reader: str, _identity: int, language: str) -> SafeString:
    gm = reader == Role.GM
    shown = {
        "seq": entry.seq,
        "kind": entry.kind,
        "facts": _facts(entry, gm=gm),
        "news": _news(entry, reader),
        "gm": gm,
        "corrected": bool(entry.retold_by or entry.facts.get("corrected")),
        "can_undo": gm and entry.undoable and not entry.undone,
        "can_correct": gm and bool(entry.replay) and not entry.undone,
        **_marks(entry),
    }
    return _rendered(json.dumps(shown), language)


def _marks(entry: Entry) -> Facts:
    return {
        "at": entry.created_at.isoformat(timespec="seconds"),
        "private": not entry.public,
        "quiet": entry.quiet or entry.folded,
        "undone": entry.undone,
    }


def _card(kind: str, facts: Facts, news: News | None, *, undone: bool, gm: bool) -> Card:
    card = card_of(kind, facts)
    # What the GM took back, often shown to the wrong people, leaves players only its title.
    if undone and not gm:
        return Card(card.title)
    if news is None:
        return card
    return replace(card, working=[*card.working, *map(in_language, news["lines"])])


@lru_cache(maxsize=256)
def _rendered(shown: str, _language: str) -> SafeString:
    """Keyed on all that it shows, so readers with the same audience and language share it."""
    entry = json.loads(shown)
    card = _card(entry["kind"], entry["facts"], None, undone=entry["undone"], gm=entry["gm"])
    news = entry["news"] if entry["news"] and not entry["undone"] else {}
    may_have_hidden_parts = entry["gm"] and not is_as_typed(entry["kind"], entry["facts"])
    context = {
        "entry": entry,
        "card": card,
        "line_icon": icon_of(entry["kind"]) if card.is_line and not news else "",
        "changed": [in_language(line) for line in news.get("lines", ())],
        "has_retold": news.get("retold"),
        "body": marking_hidden(card.body) if may_have_hidden_parts else card.body,
        "dice": card.dice[:MAX_DICE_SHOWN],
        "more_dice": max(0, len(card.dice) - MAX_DICE_SHOWN),
    }
    return render_to_string("table/entry.html", context)
