"""Seats left open while others act. Each must stay equal to a fresh load, and keeps what it got."""

import json
import re
from contextlib import contextmanager
from unittest.mock import patch
from urllib.parse import urlencode

from django.template.loader import get_template
from django.utils import translation
from selectolax.lexbor import LexborHTMLParser as Html

from campaign.models import Creature, Item
from campaign.table import journal
from campaign.table.frames import Cursor, Opened, render_feed
from campaign.table.panels import GM_TABS, FragmentRequest, draw_fragment, draw_panel, panels_of
from campaign.table.state import loading, storage
from campaign.table.view import SECTIONS, View
from tests.table.patching import Markup

ORIGIN = "http://testserver"


@contextmanager
def freshly_loaded(person):
    """From the database, with nothing remembered, and as many entries as play may have kept."""
    with patch.object(loading, "ENTRIES_HELD", 2 * loading.ENTRIES_HELD):
        state = loading.load(person.seat.campaign_id)
    with translation.override("en"), state.copy().as_current():
        yield View(storage.held_seat(person.seat))


def sections_named_for(seat):
    """Every section that its panels' templates name, in any of their branches."""
    names = {
        each.name.removeprefix("data-") for each in panels_of(seat) if each.slot == "board_data"
    }
    waiting = [each.template for each in panels_of(seat) if each.template]
    for template in waiting:
        tags = " ".join(re.findall(r"{[{%].*?[%}]}", get_template(template).template.source))
        waiting += set(re.findall(r'include "(.*?)"', tags)) - set(waiting)
        names |= set(re.findall(r"(?<![.\w])\w+(?![=\w])", re.sub(r"\".*?\"|'.*?'", "", tags)))
    return names & set(SECTIONS)


class OpenView:
    """Compares the values of every section, which costs less than drawing the GM's tabs."""

    def __init__(self, person):
        self.person, self.received, self.cursor = person, "", Cursor(opened=Opened(tabs=()))
        self.catch_up()

    def catch_up(self):
        with translation.override("en"):
            self.received += json.dumps(self.person.next_frame(self.cursor), ensure_ascii=False)
            with self.person.looking() as view:
                return self.values(view)

    def values(self, view):
        return {name: view[name] for name in SECTIONS}

    def expect_same_as_a_fresh_load(self):
        values = self.catch_up()
        self.received += json.dumps(values, ensure_ascii=False)
        with freshly_loaded(self.person) as view:
            assert values == self.values(view)
            assert self.cursor.after == journal.last_seen(view.seat)

    def look_everywhere(self):
        self.received += json.dumps(self.person.journal(), ensure_ascii=False)


class OpenPage:
    """A page left open, which applies frames as the browser does.

    Unless told otherwise, it has every tab open, and the fragments that its seat uses most.
    """

    def __init__(self, person, *, polling=False, tabs=None, fragments=None):
        self.person, self.polling, self.received = person, polling, ""
        self.tabs = [tab.name for tab in GM_TABS] if tabs is None else tabs
        self.whole, self.number = [], 0
        addresses = usual_fragments(person.seat) if fragments is None else fragments
        # It starts blank, so its first frame brings all that a first load would.
        self.fragments = {address: ("", Markup()) for address in addresses}
        self.panels, self.cards, self.cursor = Markup.of_panels(person.seat), {}, Cursor()
        self.say_what_is_open()
        self.catch_up()

    def say_what_is_open(self):
        self.number += 1
        parts = [f"{digest}:{address}" for address, (digest, _markup) in self.fragments.items()]
        said = {"number": self.number, "tab": self.tabs, "whole": self.whole, "part": parts}
        self.cursor.hear(f"&{urlencode(said, doseq=True)}", ORIGIN)
        return said

    def catch_up(self):
        if self.polling:
            said = self.say_what_is_open()
            frame = json.loads(self.person.get("poll", cursor=str(self.cursor), **said))
            self.cursor = Cursor.parse(frame.get("cursor", str(self.cursor)))
        else:
            with translation.override("en"):
                frame = self.person.next_frame(self.cursor) or {}
        self.received += json.dumps(frame, ensure_ascii=False)
        self.panels.apply(frame.get("panels", ""))
        for each in frame.get("fragments", ()):
            assert frame["number"] == str(self.number)
            address = list(self.fragments)[each["at"]]
            self.fragments[address] = each["digest"], self.fragments[address][1].fill(each["html"])
        self.cards |= by_seq("".join(frame.get("cards", [])) + frame.get("feed", ""))
        return frame

    def expect_same_as_a_fresh_load(self):
        self.catch_up()
        with freshly_loaded(self.person) as view:
            fresh = Cursor.of(view, self.tabs)
            for panel in fresh.panels:
                whole = panel.name in self.whole
                html = draw_panel(view, panel, True).html if whole else fresh.panels[panel].html
                assert self.panels.inside(f"panel-{panel.name}") == html, panel.name
            for address, (_digest, markup) in self.fragments.items():
                name, _mark, query = address.partition("?")
                assert markup.text == draw_fragment(view, name, FragmentRequest(query, ORIGIN)).html
            if not view.seat.is_screen:
                assert self.cards == cards_since(view.seat, min(self.cards, default=0))
        assert self.cursor.after == fresh.after
        self.received += self.panels.text

    def look_everywhere(self):
        self.received += self.person.everything()


def usual_fragments(seat):
    if seat.is_screen:
        return []
    here = {"campaign": seat.campaign_id}
    item = Item.objects.filter(**here, creature__name="Maëlle").first()
    common = ["attack?", f"item?id={item and item.pk}"]
    if not seat.is_gm:
        return [*common, "notebook?"]
    sheets = Creature.objects.filter(**here, name__in=["Maëlle", "Prowler 1"])
    return [*common, "shelves?", "tables?", "route?", *(f"sheet?creature={it.pk}" for it in sheets)]


def cards_since(seat, oldest):
    """A page left open keeps cards that a fresh one gets only by scrolling back."""
    page = journal.feed(seat)
    cards = by_seq(render_feed(seat, page))
    while page.more and page.entries[-1].seq > oldest:
        page = journal.feed(seat, before=page.entries[-1].seq)
        cards |= {seq: it for seq, it in by_seq(render_feed(seat, page)).items() if seq >= oldest}
    return cards


def by_seq(html):
    return {int(card.attrs["data-seq"]): card.html for card in Html(html).css(".entry")}
