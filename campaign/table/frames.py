"""What a page needs to get from what it shows to what its seat should see now.

Sockets and polling share this, so both end at the same page as a fresh load.
"""

from dataclasses import dataclass, field

from django.template.loader import render_to_string
from django.utils.html import format_html

from campaign.table import journal
from campaign.table.journal import Bookmark
from campaign.table.models import Facts, Seat
from campaign.table.panels import panels_of, sections_of
from campaign.table.view import SECTIONS, View

# Kinds of entry that open older entries to their readers, whose feed then starts afresh.
REOPENING_KINDS: set[str] = set()


@dataclass
class Cursor:
    """Where a page stands: its last entry, and a digest of each section that it shows."""

    after: Bookmark = field(default_factory=Bookmark)
    digests: dict[str, str] = field(default_factory=dict)
    # The campaign's seq at the last look. It may be a hidden entry's, so it stays on the server.
    looked_at: int = 0

    @classmethod
    def of(cls, view: View) -> "Cursor":
        # The seq is read first: an action that lands meanwhile is sent again, never missed.
        after = Bookmark() if view.seat.is_screen else journal.latest_bookmark(view.seat)
        return cls(after, {name: view.digest(name) for name in sections_of(view.seat)})

    @classmethod
    def parse(cls, text: str) -> "Cursor":
        after, *digests = text.split(".")
        seq, _dash, check = after.partition("-")
        bookmark = Bookmark(whole_number(seq) or 0, check)
        return cls(bookmark, dict(zip(sorted(SECTIONS), digests, strict=False)))

    def __str__(self) -> str:
        after = f"{self.after.seq}-{self.after.check}"
        return ".".join([after, *(self.digests.get(n, "") for n in sorted(SECTIONS))])


def whole_number(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) <= 18 else None


def next_frame(seat: Seat, cursor: Cursor) -> Facts | None:
    """Advance the cursor. None if nothing changed for this seat, whatever happened in secret."""
    frame = _journal_part(seat, cursor) | _view_part(seat, cursor)
    cursor.looked_at = seat.campaign.last_seq
    return {**frame, "cursor": str(cursor)} if frame else None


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
        cursor.after = journal.latest_bookmark(seat)
        return {"feed": render_feed(seat, journal.feed(seat))}
    if not page.entries:
        return {}
    cursor.after = max(cursor.after, *(Bookmark.at(e.seq, e.created_at) for e in page.entries))
    loud = [entry for entry in page.entries if not entry.quiet]
    return {"cards": [journal.as_html(entry, seat) for entry in loud]}


def _view_part(seat: Seat, cursor: Cursor) -> Facts:
    view, names = View(seat), sections_of(seat)
    digests = {name: view.digest(name) for name in names}
    changed = {name for name in names if cursor.digests.get(name) != digests[name]}
    if not changed:
        return {}
    cursor.digests |= digests
    partial = '<hx-partial hx-target="#panel-{}" hx-swap="innerMorph">{}</hx-partial>'
    panels = [panel for panel in panels_of(seat) if changed.intersection(panel.needs)]
    return {
        "panels": "".join(format_html(partial, each.name, each.render(view)) for each in panels),
        "refetch": True,
    }
