"""Players see the open progress clocks. The secret ones, and timed events, are the GM's."""

from typing import TypedDict

from django.http import HttpRequest

from campaign.story.adventures.fields import found
from campaign.story.adventures.models import Part
from campaign.story.cast.passages import title_of
from campaign.story.clocks.models import ProgressClock, TimedEvent
from campaign.story.clocks.progress import count_words
from campaign.story.clocks.timed import past, waiting
from campaign.table.actions import GM
from campaign.table.clock import Clock
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.time_words import date_words, time_words
from campaign.table.view import View, section
from rules.durations import MINUTE, day_of

AROUND = 100  # The length of the circle in pie.html.
GAP = 2


class ClockView(TypedDict):
    id: str
    name: str
    size: int
    filled: int
    full: bool
    secret: bool
    count: str
    segments: str  # The dashes that draw them all, and then those that are filled.
    filling: str


@section("progress_clocks", page_only=True)
def progress_clocks_section(view: View) -> list[ClockView]:
    return [_clock(each) for each in ProgressClock.where() if view.seat.is_gm or not each.secret]


def _clock(clock: ProgressClock) -> ClockView:
    segment = f"{AROUND / clock.size - GAP:.2f} {GAP} "
    return {
        "id": str(clock.pk),
        "name": clock.name,
        "size": clock.size,
        "filled": clock.filled,
        "full": clock.filled >= clock.size,
        "secret": clock.secret,
        "count": count_words(clock.filled, clock.size),
        "segments": segment.strip(),
        "filling": f"{segment * clock.filled}0 {AROUND}",
    }


class EventView(TypedDict):
    id: str
    text: str
    when: str  # With no day, if it is today.
    date: str
    at: int
    happened: bool
    is_now: bool  # It has happened within the minute.
    part: str
    block: str
    passage: str  # Its title.


@section("timed_events", page_only=True)
def timed_events_section(view: View) -> list[EventView]:
    """Those to come, nearest first, and then the latest that have happened."""
    events = [*waiting(), *past()] if view.seat.is_gm else []
    return [_event(each, Clock.current().now) for each in events]


def _event(event: TimedEvent, now: int) -> EventView:
    is_today = day_of(event.at) == day_of(now)
    return {
        "id": str(event.pk),
        "text": event.text,
        "when": time_words(event.at) if is_today else date_words(event.at),
        "date": date_words(event.at),
        "at": event.at,
        "happened": event.happened,
        "is_now": event.happened and 0 <= now - event.at < MINUTE,
        "part": event.part,
        "block": event.block,
        "passage": title_of(found(Part, event.part)),
    }


@fragment("clocks", "story/clocks/popup.html", by=GM)
def clocks_popup(view: View, request: HttpRequest) -> Facts:
    return {}


@fragment("clock_list", "story/clocks/list.html", by=GM)
def clock_list(view: View, request: HttpRequest) -> Facts:
    return {}


def _next_event(view: View) -> Facts:
    return {"event": next((it for it in timed_events_section(view) if not it["happened"]), None)}


panel("progress-clocks", "story/clocks/foot.html", slot="foot", order=5, by=GM)
panel("next-event", "story/clocks/next.html", slot="next", order=1, by=GM, values=_next_event)
panel("event-now", "story/clocks/now.html", slot="alerts", order=29, by=GM)
panel("timed-events", "story/clocks/events.html", slot="time", order=20, by=GM)
