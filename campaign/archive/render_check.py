"""Draws an imported campaign as its people will see it. What would crash a page is refused now."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count

from django.http import Http404, HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from campaign.archive.refusals import damaged
from campaign.content.files.archive_layout import rows_path
from campaign.table import journal
from campaign.table.cards import card_of
from campaign.table.frames import render_feed
from campaign.table.models import Entry, Facts, Role, Seat
from campaign.table.panels import FRAGMENTS, panels_of
from campaign.table.refusals import RefusalError
from campaign.table.view import View

MOST_SHEETS_DRAWN = 50  # Every table waits meanwhile, and their data is all in the view.


def rehearsed_journal(batches: Iterable[list[Facts]]) -> Iterator[list[Facts]]:
    """Words each entry on its way. This needs no database, and so no lock."""
    drawn: set[str] = set()
    numbers = count(1)
    for batch in batches:
        for entry in batch:
            with or_refused(rows_path(Entry._meta.label_lower), next(numbers)):
                _rehearse_entry(entry, drawn)
        yield batch


def _rehearse_entry(entry: Facts, drawn: set[str]) -> None:
    """For a player, then for the GM."""
    layers = [entry["facts"]]
    layers += [entry["facts"] | entry["gm_facts"]] if entry["gm_facts"] else []
    for facts in layers:
        card = card_of(entry["kind"], dict(facts))
        json.dumps([card.text, card.api], allow_nan=False)
        # A template forgives all but its filters, which read the dice alone.
        for die in card.dice:
            if repr(die) not in drawn:
                drawn.add(repr(die))
                render_to_string("table/entry.html", {"card": card, "dice": [die]})


def rehearse_table() -> None:
    for seat in (*Seat.where(role=Role.GM), *Seat.where(role=Role.PLAYER)):
        view = View(seat)
        screen = _("the GM’s screen") if seat.is_gm else _("a player’s screen")
        with or_refused(screen):
            json.dumps(view.as_json())
            render_feed(seat, journal.feed(seat))
        for panel in panels_of(seat):
            with or_refused(screen, panel.name):
                panel.render(view)
        for name, query in _fragments(seat, view):
            with or_refused(screen, name), suppress(Http404, RefusalError):
                FRAGMENTS[name].render(view, _request(query))


def _fragments(seat: Seat, view: View) -> Iterator[tuple[str, str]]:
    yield from ((name, "") for name, each in FRAGMENTS.items() if seat.role in each.roles)
    for sheet in view["sheets"][:MOST_SHEETS_DRAWN] if seat.is_gm else ():
        yield "sheet", f"creature={sheet['id']}"


def _request(query: str) -> HttpRequest:
    request = HttpRequest()
    request.GET, request.META["HTTP_HOST"] = QueryDict(query), "localhost"
    return request


@contextmanager
def or_refused(*place: object) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Whatever a presenter or a section makes of values unheard of.
        cause = _("This version of Veillée could not show it (%s).") % repr(error)[:100]
        raise damaged(cause, *place) from error
