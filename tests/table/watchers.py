"""Seats left open while others act. Each must stay equal to a fresh load, and keeps what it got."""

import json
from contextlib import contextmanager

from django.utils import translation
from selectolax.lexbor import LexborHTMLParser as Html

from campaign.table.frames import Cursor
from campaign.table.panels import PANELS, sections_of
from campaign.table.state import loading, storage
from campaign.table.view import View

# Drawn from no section, so they never change and no frame carries them.
FIXED = {f"panel-{panel.name}" for panel in PANELS if not panel.needs}


@contextmanager
def freshly_loaded(person):
    """From the database, with nothing remembered."""
    with loading.load(person.seat.campaign_id).copy().as_current():
        yield View(storage.held_seat(person.seat))


class OpenView:
    """Compares values: panels are drawn from sections alone, so equal sections draw alike."""

    def __init__(self, person):
        self.person, self.received, self.cursor = person, "", Cursor()
        self.catch_up()

    def catch_up(self):
        with translation.override("en"):
            frame = self.person.next_frame(self.cursor)
        self.received += json.dumps(frame, ensure_ascii=False)

    def expect_same_as_a_fresh_load(self):
        self.catch_up()
        with translation.override("en"), freshly_loaded(self.person) as view:
            fresh = Cursor.of(view)
            self.received += json.dumps(view.some(*sections_of(view.seat)), ensure_ascii=False)
        assert (self.cursor.digests, self.cursor.after) == (fresh.digests, fresh.after)

    def look_everywhere(self):
        self.received += json.dumps(self.person.journal(), ensure_ascii=False)


class OpenPage:
    """A page left open, which applies frames as the browser does."""

    def __init__(self, person, *, polling):
        self.person, self.polling = person, polling
        self.received, self.online = "", []
        # It starts blank, so its first frame brings all that a first load would.
        self.shown, self.cursor = {}, Cursor()
        self.catch_up()

    def load(self):
        html = self.person.get()
        self.received += html if self.person.seat.is_screen else ""
        page = Html(html)
        shown = {each.id: each.inner_html for each in page.css(".panel") if each.id not in FIXED}
        shown |= by_seq(page.css("#feed .entry"))
        return shown | self.fragments(), page.body.attrs["data-cursor"]

    def fragments(self):
        return {} if self.person.seat.is_screen else {"attack": self.person.get("part/attack")}

    def catch_up(self):
        if self.polling:
            frame = json.loads(self.person.get("poll", cursor=str(self.cursor)))
            self.cursor = Cursor.parse(frame.get("cursor", str(self.cursor)))
        else:
            with translation.override("en"):
                frame = self.person.next_frame(self.cursor) or {}
        self.received += json.dumps(frame, ensure_ascii=False)
        for partial in Html(frame.get("panels", "")).css("hx-partial"):
            self.shown[partial.attrs["hx-target"][1:]] = partial.inner_html
        self.shown |= self.fragments() if frame.get("refetch") else {}
        self.shown |= by_seq(
            Html("".join(frame.get("cards", [])) + frame.get("feed", "")).css(".entry")
        )
        return frame

    def expect_same_as_a_fresh_load(self):
        self.catch_up()
        shown, cursor = self.load()
        assert {name: html for name, html in shown.items() if self.shown.get(name) != html} == {}
        assert (self.shown.keys(), str(self.cursor)) == (shown.keys(), cursor)

    def look_everywhere(self):
        if not self.person.seat.is_screen:  # Its frames and its fresh loads are all that it gets.
            self.received += self.person.everything()


def by_seq(cards):
    return {int(card.attrs["data-seq"]): card.html for card in cards}
