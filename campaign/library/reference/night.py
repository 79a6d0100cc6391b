"""The page on the night, and those of its events that the reader knows."""

from collections.abc import Iterator
from itertools import pairwise

from django.utils.translation import gettext as _

from campaign.library.reference.events import event_page
from campaign.library.reference.pages import (
    Block,
    Heading,
    Notes,
    Page,
    Paragraph,
    Table,
    die_table,
    option,
    ruling,
    written,
)
from campaign.library.reference.readers import Reader
from campaign.table.time_words import time_words
from campaign.table.wording import in_language
from campaign.world.camp.own_table import has_own_table
from rules.dice import EnteredDice
from rules.night import EVENT_FROM, WATCHES, rest, watch_begins


def night_pages(reader: Reader) -> Iterator[Page]:
    yield Page(
        "night",
        _("Camp and night"),
        [*_night(reader)],
        about=_("The night roll, rest"),
        related=("health", "supplies", "clock"),
    )
    for key, event in reader.book.night_events.items():
        if reader.knows(f"event-{key}"):
            yield event_page(reader, event)


def _night(reader: Reader) -> Iterator[Block]:
    yield written(
        _(
            "Whenever the party can make a proper camp, the GM rolls for the night, unless the "
            "story has already settled it."
        )
    )
    yield die_table(
        _("Night"), lambda face: _("An event") if face >= EVENT_FROM else _("A quiet night")
    )
    yield from _watches()
    yield Heading(_("Rest"))
    yield written(_("A night’s rest gives back a few hit points."))
    yield die_table(_("You regain"), lambda face: _("%d HP") % rest(EnteredDice([face])).healed)
    yield ruling(
        _(
            "Each character rolls for their own rest, once a night, when any event is over. "
            "The GM may refuse it."
        )
    )
    yield ruling(_("Without a proper camp there is no rest, as there is no night roll."))
    if reader.is_gm:
        yield Notes([*_draw(reader)])


def _watches() -> Iterator[Block]:
    starts = [time_words(watch_begins(number)) for number in range(1, WATCHES + 2)]
    yield Heading(_("Watches"))
    yield ruling(
        _(
            "The watches are %(watches)s. Keeping one costs no rest. An event falls in any "
            "of them, at random."
        ),
        watches=", ".join(map("–".join, pairwise(starts))),
    )


def _draw(reader: Reader) -> Iterator[Paragraph | Table]:
    if has_own_table(reader.camp):
        yield option(_("The event is drawn from one of your random tables: see the Camp tab."))
        return
    events = reader.book.night_events
    left = [event for key, event in events.items() if key not in reader.camp.retired]
    by_face = [in_language(event.name) for event in left for _face in range(event.weight)]
    table = [die_table(_("Event"), lambda face: by_face[face - 1], len(by_face))] if left else []
    retiring = ruling(
        _("A retired event takes its faces off that die. With none left, every night is quiet.")
    )
    yield written(_("A second die picks the event. Afterwards, retire it or leave it in."))
    # Only the full table is the written one.
    if reader.camp.retired or any(reader.is_own("night_events", each) for each in left):
        yield retiring
        yield from table
    else:
        yield from table
        yield retiring
