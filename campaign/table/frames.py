"""What a page needs to get from what it shows to what its seat should see now.

Sockets and polling share this, so both end at the same page as a fresh load.
"""

from dataclasses import dataclass, field

from django.template.loader import render_to_string
from django.utils.html import format_html

from campaign.table import columns, journal
from campaign.table.columns import Mask
from campaign.table.journal import Bookmark
from campaign.table.models import Facts, Seat
from campaign.table.panels import panels_of, sections_of
from campaign.table.view import SECTIONS, VIEWPOINTS, LiveView, Section, View

# Kinds of entry that open older entries to their readers, whose feed then starts afresh.
REOPENING_KINDS: set[str] = set()


@dataclass
class Cursor:
    """Where a page stands: its last entry, and a digest of each section that it shows."""

    after: Bookmark = field(default_factory=Bookmark)
    digests: dict[str, str] = field(default_factory=dict)
    # The campaign's seq at the last look. It may be a hidden entry's, so it stays on the server.
    looked_at: int | None = None
    # Likewise for the log of writes, with the columns that each section read.
    stamp: int = 0
    reads: dict[str, Mask] = field(default_factory=dict)
    viewpoint: list[object] = field(default_factory=list)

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


def next_frame(seat: Seat, cursor: Cursor, *, thorough: bool = False) -> Facts | None:
    """Advance the cursor. None if nothing changed for this seat, whatever happened in secret.

    A `thorough` look also takes in who is online.
    """
    names = _sections_in_doubt(seat, cursor, thorough=thorough)
    frame = _journal_part(seat, cursor) | _view_part(seat, cursor, names)
    cursor.looked_at, cursor.stamp = seat.campaign.last_seq, columns.newest_stamp(seat.campaign)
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
    # A restore stops the server, so only a first look can find that the page has erased entries.
    is_restored = cursor.looked_at is None and journal.is_erased(seat, cursor.after)
    if page.more or is_reopened or is_restored:
        cursor.after = journal.latest_bookmark(seat)
        return {"feed": render_feed(seat, journal.feed(seat))}
    if not page.entries:
        return {}
    cursor.after = max(cursor.after, *(Bookmark.at(e.seq, e.created_at) for e in page.entries))
    loud = [entry for entry in page.entries if not entry.quiet]
    return {"cards": [journal.as_html(entry, seat) for entry in loud]}


def _sections_in_doubt(seat: Seat, cursor: Cursor, *, thorough: bool) -> list[str]:
    campaign, since = seat.campaign, cursor.looked_at
    former, cursor.viewpoint = cursor.viewpoint, [find(seat) for find in VIEWPOINTS]
    # A campaign that is behind the cursor has been restored from a backup.
    if since is None or columns.newest_stamp(campaign) < cursor.stamp:
        return sections_of(seat)
    written = columns.written_since(campaign, cursor.stamp)
    changed = campaign.changed_seq > since or written & columns.mask_of(columns.EVERYTHING)
    moved = campaign.moved_seq > since

    def is_in_doubt(section: Section, reads: Mask) -> bool:
        if thorough and section.follows_presence:
            return True
        if former != cursor.viewpoint and reads & columns.mask_of(columns.VIEWPOINT):
            return True
        concerned = changed or section.follows_journal or (moved and section.follows_moves)
        return bool(concerned and reads & written)

    return [name for name, reads in cursor.reads.items() if is_in_doubt(SECTIONS[name], reads)]


def _view_part(seat: Seat, cursor: Cursor, names: list[str]) -> Facts:
    view = LiveView(seat)
    digests = {name: view.digest(name) for name in names}
    cursor.reads |= {name: view.reads(name) for name in names}
    changed = {name for name in names if cursor.digests.get(name) != digests[name]}
    if not changed:
        return {}
    cursor.digests |= digests
    partial = '<hx-partial hx-target="#panel-{}" hx-swap="innerMorph">{}</hx-partial>'
    panels = [panel for panel in panels_of(seat) if changed.intersection(panel.needs)]
    return {
        "panels": "".join(format_html(partial, each.name, each.render(view)) for each in panels),
        "refetch": not all(SECTIONS[name].follows_journal for name in changed),
    }
