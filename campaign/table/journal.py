"""Reading the journal. Pages, sockets, history and the API all pass this one filter."""

import json
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaign.table.cards import Card, card_of
from campaign.table.models import Campaign, Entry, Facts, Role, Seat
from campaign.table.searching import search_words
from campaign.table.sharing import shared
from campaign.table.wording import plain

FEED_PAGE = 30
API_PAGE = 200
MAX_DICE_SHOWN = 20
ENTRIES_SHARED = 3


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    more: bool


def may_read(seat: Seat, entry: Entry) -> bool:
    return seat.is_gm or entry.public or str(seat.id) in entry.readers


def readable(seat: Seat) -> QuerySet[Entry]:
    entries = Entry.objects.filter(campaign_id=seat.campaign_id)
    entries = entries.defer("words", "gm_words", "changes", "dice")
    if seat.is_screen:
        return entries.filter(public=True)
    addressed = Q(public=True) | Q(readers__contains=str(seat.id))
    return entries if seat.is_gm else entries.filter(addressed)


def latest_seq(seat: Seat) -> int:
    return readable(seat).order_by("-seq").values_list("seq", flat=True).first() or 0


def latest_public_seq(campaign: Campaign) -> int:
    public = campaign.entries.filter(public=True)
    return public.order_by("-seq").values_list("seq", flat=True).first() or 0


def first_page(entries: QuerySet[Entry], size: int) -> Page:
    found = list(entries[: size + 1])
    return Page(found[:size], more=len(found) > size)


def page_after(
    seat: Seat, after: int, *, looked_at: int | None = None, size: int | None = None
) -> Page:
    """`looked_at` is the campaign's seq when this reader last had all there was."""
    size = size or API_PAGE
    if (fresh := _revised_since(seat, looked_at)) is None:
        return first_page(readable(seat).filter(seq__gt=after).order_by("seq"), size)
    new = sorted((each for each in fresh if each.seq > after), key=lambda entry: entry.seq)
    return Page(new[:size], more=len(new) > size)


def revised_after(seat: Seat, after: int, *, looked_at: int | None) -> Page:
    """New entries, and older ones whose look has changed."""
    if (fresh := _revised_since(seat, looked_at)) is None:
        revised = readable(seat).filter(revised__gt=after).order_by("revised", "seq")
        return first_page(revised, FEED_PAGE)
    entries = [each for each in fresh if each.revised > after]
    return Page(entries[:FEED_PAGE], more=len(entries) > FEED_PAGE)


def _revised_since(seat: Seat, since: int | None) -> list[Entry] | None:
    """Sockets that keep up all want the same few entries, and share one query. Others get None."""
    if since is None or not 0 <= seat.campaign.last_seq - since <= ENTRIES_SHARED:
        return None
    return [
        each for each in _latest(seat.campaign) if each.revised > since and may_read(seat, each)
    ]


@shared(follows_journal=True)
def _latest(campaign: Campaign) -> list[Entry]:
    entries = readable(Seat(campaign=campaign, role=Role.GM))
    latest = entries.filter(revised__gt=max(0, campaign.last_seq - ENTRIES_SHARED))
    return list(latest.order_by("revised", "seq"))


def feed(seat: Seat, *, before: int | None = None, search: str = "", edits: bool = False) -> Page:
    """Newest first. `edits` gives the quiet entries in place of the others."""
    entries = readable(seat).filter(quiet=edits)
    if before is not None:
        entries = entries.filter(seq__lt=before)
    for word in search_words(search):
        if seat.is_gm:
            entries = entries.filter(Q(words__contains=word) | Q(gm_words__contains=word))
        else:
            entries = entries.filter(words__contains=word, undone=False)
    return first_page(entries.order_by("-seq"), FEED_PAGE)


def card_for(entry: Entry, seat: Seat) -> Card:
    return _card(entry.kind, entry.facts_for(gm=seat.is_gm), undone=entry.undone, gm=seat.is_gm)


def title_for_gm(entry: Entry) -> str:
    return plain(card_of(entry.kind, entry.facts_for(gm=True)).title)


def as_json(entry: Entry, seat: Seat) -> Facts:
    card = card_for(entry, seat)
    return {"seq": entry.seq, "kind": entry.kind, "text": card.text, **_marks(entry), **card.api}


def as_html(entry: Entry, seat: Seat) -> SafeString:
    shown = {
        "seq": entry.seq,
        "kind": entry.kind,
        "facts": entry.facts_for(gm=seat.is_gm),
        "gm": seat.is_gm,
        "can_undo": seat.is_gm and entry.undoable and not entry.undone,
        "can_correct": seat.is_gm and bool(entry.replay) and not entry.undone,
        **_marks(entry),
    }
    return _rendered(json.dumps(shown), get_language())


def _marks(entry: Entry) -> Facts:
    return {
        "at": entry.created_at.isoformat(timespec="seconds"),
        "private": not entry.public,
        "quiet": entry.quiet,
        "undone": entry.undone,
    }


def _card(kind: str, facts: Facts, *, undone: bool, gm: bool) -> Card:
    card = card_of(kind, facts)
    # What the GM took back, often shown to the wrong people, leaves players only its title.
    return Card(card.title) if undone and not gm else card


@lru_cache(maxsize=256)
def _rendered(shown: str, _language: str) -> SafeString:
    """Keyed on all that it shows, so readers with the same audience and language share it."""
    entry = json.loads(shown)
    card = _card(entry["kind"], entry["facts"], undone=entry["undone"], gm=entry["gm"])
    context = {
        "entry": entry,
        "card": card,
        "dice": card.dice[:MAX_DICE_SHOWN],
        "more_dice": max(0, len(card.dice) - MAX_DICE_SHOWN),
    }
    return render_to_string("table/entry.html", context)
