"""The page on game time. The written rules have no clock, so all of it is a ruling."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.pages import Block, Heading, Page, ruling
from campaign.library.reference.readers import Reader
from campaign.table.clock import FIRST_MORNING
from campaign.table.time_words import time_words
from rules.durations import DAWN, DUSK, ROUND


def clock_page(reader: Reader) -> Page:
    return Page(
        "clock",
        _("The clock"),
        [*_clock(), *_skips(reader)],
        about=_("Dawn, dusk, skipping ahead"),
        related=("turns", "travel", "supplies", "night"),
    )


def _clock() -> Iterator[Block]:
    yield ruling(
        _("The story opens on day 1 at %(start)s. Dawn is at %(dawn)s, and dusk at %(dusk)s."),
        start=time_words(FIRST_MORNING),
        dawn=time_words(DAWN),
        dusk=time_words(DUSK),
    )
    yield ruling(
        _(
            "Time moves by rounds of %(seconds)s seconds: with each new round of a fight, a "
            "march, the night, or a skip by the GM."
        ),
        seconds=ROUND,
    )
    yield ruling(
        _(
            "Outside a fight, a turn is one such round, for statuses and for held breath. What "
            "lasts until the day ends stops at dawn."
        )
    )
    yield ruling(
        _("An absent character is paused: no turn, meal, hunger, test, dose or countdown.")
    )


def _skips(reader: Reader) -> Iterator[Block]:
    options = reader.book.options
    stops = (
        (options.hunger or options.thirst, _("a warning or a new stage of hunger or thirst")),
        (options.disease, _("the first symptoms of a disease")),
        (options.radiation, _("a new level of radiation")),
        (options.hazards, _("a held breath giving out")),
        (options.hazards, _("a light that leaves someone in the dark")),
        (True, _("someone at 0 HP")),
        (True, _("a proposed death")),
        (options.night, _("dawn in camp")),
    )
    yield Heading(_("Skipping ahead"))
    yield ruling(
        _("A skip stops at the first thing that needs a decision: %s.")
        % ", ".join(stop for applies, stop in stops if applies)
    )
    yield ruling(_("A skip deals no damage per turn, and only ever proposes a death."))
