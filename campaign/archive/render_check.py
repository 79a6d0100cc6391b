"""Draws an imported campaign as its people will see it. What would crash a page is refused now."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from django.http import Http404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from campaign.archive.refusals import damaged
from campaign.content.files.archive_layout import JOURNAL, rows_path
from campaign.creatures.sheets.panels import sheets_section
from campaign.table import journal
from campaign.table.cards import card_of
from campaign.table.frames import render_feed
from campaign.table.models import Facts, Role, Seat
from campaign.table.panels import FRAGMENTS, FragmentRequest, draw_fragment, draw_panel, panels_of
from campaign.table.refusals import RefusalError
from campaign.table.view import View

MOST_SHEETS_DRAWN = 50  # Of the others, only the values are built.


def with_cards_checked(entries: Iterable[Facts]) -> Iterator[Facts]:
    drawn: set[str] = set()
    for number, entry in enumerate(entries, start=1):
        with or_refused(rows_path(JOURNAL), number):
            _check_cards(entry, drawn)
        yield entry


def _check_cards(entry: Facts, drawn: set[str]) -> None:
    """For a player, then for the GM."""
    layers = [entry["facts"]]
    layers += [entry["facts"] | entry["gm_facts"]] if entry["gm_facts"] else []
    for facts in layers:
        card = card_of(entry["kind"], dict(facts))
        json.dumps([card.text, card.api], allow_nan=False)
        # Only the template's filters can fail, and they read nothing but the dice.
        for die in card.dice:
            if repr(die) not in drawn:
                drawn.add(repr(die))
                render_to_string("table/entry.html", {"card": card, "dice": [die]})


def check_pages() -> None:
    for seat in (*Seat.where(role=Role.GM), *Seat.where(role=Role.PLAYER)):
        view = View(seat)
        screen = _("the GM’s screen") if seat.is_gm else _("a player’s screen")
        with or_refused(screen):
            json.dumps(view.as_json())
            render_feed(seat, journal.feed(seat))
        for panel in panels_of(seat):
            with or_refused(screen, panel.name):
                draw_panel(view, panel, True)
        for name, query in _fragments(seat, view):
            with or_refused(screen, name), suppress(Http404, RefusalError):
                draw_fragment(view, name, FragmentRequest(query))


def _fragments(seat: Seat, view: View) -> Iterator[tuple[str, str]]:
    yield from ((name, "") for name, each in FRAGMENTS.items() if seat.role in each.roles)
    for sheet in sheets_section(view)[:MOST_SHEETS_DRAWN] if seat.is_gm else ():
        yield "sheet", f"creature={sheet['id']}"


@contextmanager
def or_refused(*place: object) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Unexpected values may raise anything.
        cause = _("This version of Veillée could not show it (%s).") % repr(error)[:100]
        raise damaged(cause, *place) from error
