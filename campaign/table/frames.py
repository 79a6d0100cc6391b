"""What a page needs to get from what it shows to what its seat should see now.

Sockets and polling share this, so both end at the same page as a fresh load.
"""

import logging
import re
import threading
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from urllib.parse import parse_qs

from cachetools import TTLCache
from django.core.exceptions import SuspiciousOperation
from django.http import Http404
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext

from campaign.table import connections, journal
from campaign.table.drawing import Drawing, changes, swap
from campaign.table.journal import LastSeen
from campaign.table.models import Facts, Seat
from campaign.table.panels import FragmentRequest, Panel, draw_fragment, draw_panel, tabs_by_panel
from campaign.table.refusals import RefusalError
from campaign.table.state.remembering import Result, refreshed
from campaign.table.view import View

MOST_FOLLOWED = 12  # Fragments, for one page. It fetches any others again by itself.
LONGEST_MESSAGE = 8000
DIGEST = re.compile("[0-9a-f]{10}")
MOST_POLLING, POLLING_SECONDS = 256, 10

# Kinds of entry that open older entries to their readers, whose feed then starts afresh.
REOPENING_KINDS: set[str] = set()

logger = logging.getLogger(__name__)
_polling: TTLCache[object, "Cursor"] = TTLCache(MOST_POLLING, POLLING_SECONDS)
_polling_lock = threading.Lock()


@dataclass
class Opened:
    """What a page says is open on it."""

    tabs: Collection[str] | None = None  # None: those whose panels it already has.
    whole: Collection[str] = ()  # The panels whose long lists it wants whole.
    fragments: list[str] = field(default_factory=list)  # Each is "NAME?QUERY".
    digests: list[str] = field(default_factory=list)  # Of what it shows for each of those.
    number: str = ""  # Frames repeat it, so that the page can drop fragments that it has left.
    origin: str = ""

    @classmethod
    def parse(cls, query: str, origin: str = "") -> "Opened":
        said = parse_qs(query[:LONGEST_MESSAGE], keep_blank_values=True)
        parts = [each.partition(":") for each in said.get("part", [])[:MOST_FOLLOWED]]
        fragments, digests = [each[2] for each in parts], [each[0] for each in parts]
        number = said.get("number", [""])[0]
        return cls(said.get("tab"), said.get("whole", ()), fragments, digests, number, origin)


@dataclass
class Cursor:
    """Where a page stands. The page itself keeps its last entry, and a digest of each panel."""

    after: LastSeen = field(default_factory=LastSeen)
    digests: list[str] = field(default_factory=list)  # Empty for a panel that it has never had.
    opened: Opened = field(default_factory=Opened)
    # The campaign's seq at the last look. It may be a hidden entry's, so it stays on the server.
    looked_at: int = 0
    # With these, a frame has only the pieces that changed. Without, it has whole panels.
    panels: dict[Panel, Drawing] = field(default_factory=dict)
    fragments: dict[str, Result] = field(default_factory=dict)
    # The panels last drawn (the place of its digest, the panel, whether whole), and that result.
    wanted: list[tuple[int, Panel, bool]] = field(default_factory=list)
    drawn: Result | None = None
    drawn_for: Opened | None = None
    view: View | None = None

    @classmethod
    def of(cls, view: View, tabs: Collection[str] | None = None) -> "Cursor":
        """That of a page loaded now, with these of the GM's tabs open, or else all of them."""
        after = LastSeen() if view.seat.is_screen else journal.last_seen(view.seat)
        cursor = cls(after, opened=Opened(tabs))
        list(_changed_panels(view, cursor))
        return cursor

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        after, *digests = text.partition("&")[0].split(".")
        seq, _dash, check = after.partition("-")
        return cls(LastSeen(whole_number(seq) or 0, check), digests)

    def __str__(self) -> str:
        return ".".join([f"{self.after.seq}-{self.after.check}", *self.digests])

    def is_of_another_release(self, seat: Seat) -> bool:
        """Its page has other panels than this release's, and scripts that may misread a frame."""
        has_digests = any(DIGEST.match(each) for each in self.digests)
        return has_digests and len(self.digests) != len(tabs_by_panel(seat.role))

    def hear(self, message: str, origin: str) -> None:
        """What a page has open comes after "&", as a query string. Anything else is a ping."""
        if "&" in message:
            self.opened = Opened.parse(message.partition("&")[2], origin)


def whole_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) <= 18 else None


def next_frame(seat: Seat, cursor: Cursor) -> Facts | None:
    """Advance the cursor. None if nothing changed for this seat, whatever happened in secret."""
    if cursor.is_of_another_release(seat):
        return {"error": gettext("Veillée has been updated. Reload the page.")}
    view, opened = View(seat), cursor.opened
    if view is not cursor.view:  # When two seats are joined, a page passes to the other.
        cursor.view, cursor.drawn, cursor.fragments = view, None, {}
    frame = _journal_part(seat, cursor)
    if panels := "".join(swap(*each, "innerMorph") for each in _changed_panels(view, cursor)):
        frame["panels"] = panels
    if fragments := list(_changed_fragments(view, cursor, opened)):
        frame |= {"fragments": fragments, "number": opened.number}
    cursor.looked_at = seat.campaign.last_seq
    return {**frame, "cursor": str(cursor)} if frame else None


def polled_frame(seat: Seat, text: str, opened: Opened) -> Facts:
    """A seat's last cursor is kept until its next poll, so that it gets what a socket would."""
    page = seat.campaign_id, seat.pk, get_language()
    with _polling_lock:
        kept = _polling.pop(page, None)
    cursor = kept if kept and str(kept) == text else Cursor.parse(text)
    cursor.opened, cursor.looked_at = opened, 0  # A restore may have taken the journal back.
    frame = next_frame(seat, cursor)
    with _polling_lock:
        _polling[page] = cursor
    return frame or {}


def render_feed(seat: Seat, page: journal.Page, query: str = "") -> str:
    context = {
        "cards": [journal.as_html(entry, seat) for entry in page.entries],
        "before": page.entries[-1].seq if page.more else None,
        "query": query,
    }
    return render_to_string("table/feed.html", context)


def _journal_part(seat: Seat, cursor: Cursor) -> Facts:
    if seat.is_screen:  # It has no feed.
        return {}
    page = journal.revised_after(seat, cursor.after.seq, looked_at=cursor.looked_at)
    is_reopened = any(each.kind in REOPENING_KINDS for each in page.entries)
    is_restored = journal.is_erased(seat, cursor.after)
    if page.more or is_reopened or is_restored:
        cursor.after = journal.last_seen(seat)
        return {"feed": render_feed(seat, journal.feed(seat))}
    if not page.entries:
        return {}
    cursor.after = max(cursor.after, *(LastSeen.at(e.seq, e.created_at) for e in page.entries))
    loud = [entry for entry in page.entries if not (entry.quiet or entry.folded)]
    return {"cards": [journal.as_html(entry, seat) for entry in loud]}


def _changed_panels(view: View, cursor: Cursor) -> Iterator[tuple[str, Drawing | None, Drawing]]:
    """For each: its element's id, what the page shows if that is known, and what it should."""
    tabs, opened = tabs_by_panel(view.seat.role), cursor.opened
    if cursor.drawn_for is not opened:
        is_blank = len(cursor.digests) != len(tabs)
        cursor.digests = [""] * len(tabs) if is_blank else cursor.digests
        wanted = [
            (at, panel, panel.name in opened.whole)
            for at, (panel, tab) in enumerate(tabs.items())
            if tab is None
            or (is_blank or cursor.digests[at] if opened.tabs is None else tab in opened.tabs)
        ]
        cursor.drawn = cursor.drawn if wanted == cursor.wanted else None
        cursor.wanted, cursor.drawn_for = wanted, opened
    # As one result, so that an action which touches none of them costs one check.
    last, cursor.drawn = cursor.drawn, refreshed(cursor.drawn, _drawings, view, cursor.wanted)
    if last and last.value is cursor.drawn.value:
        return
    for (at, panel, _whole), drawing in zip(cursor.wanted, cursor.drawn.value, strict=True):
        former, cursor.panels[panel] = cursor.panels.get(panel), drawing
        if drawing.digest != cursor.digests[at]:
            cursor.digests[at] = drawing.digest
            yield f"panel-{panel.name}", former, drawing


def _drawings(view: View, wanted: list[tuple[int, Panel, bool]]) -> list[Drawing]:
    return [draw_panel(view, panel, whole) for _at, panel, whole in wanted]


def _changed_fragments(view: View, cursor: Cursor, opened: Opened) -> Iterator[Facts]:
    """Their results stay with the cursor, so no choice of arguments can fill the table's memory."""
    former = cursor.fragments
    # By name too: two fragments that are both empty have the same digest.
    known = {
        (address.partition("?")[0], result.value.digest): result.value
        for address, result in former.items()
        if result.value
    }
    cursor.fragments = {}
    for at, address in enumerate(opened.fragments):
        shown = known.get((address.partition("?")[0], opened.digests[at]))
        result = refreshed(former.get(address), _followed, view, address, opened.origin, shown)
        cursor.fragments[address], drawing = result, result.value
        if drawing and drawing.digest != opened.digests[at]:
            opened.digests[at] = drawing.digest
            yield {"at": at, "digest": drawing.digest, "html": changes(shown, drawing)}


def _followed(view: View, address: str, origin: str, shown: Drawing | None) -> Drawing | None:
    """None if a request for it would have failed. The rest of the page still gets its frame."""
    name, _mark, query = address.partition("?")
    try:
        return draw_fragment(view, name, FragmentRequest(query, origin), shown)
    except (Http404, RefusalError, SuspiciousOperation):
        pass
    except connections.OUTAGES:
        raise
    except Exception:
        logger.exception("A fragment failed.")
    return None
