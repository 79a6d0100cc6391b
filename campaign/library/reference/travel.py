"""The pages on paces and marches, and on game time."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.figures import length
from campaign.library.reference.pages import Block, Heading, Page, Paragraph, Table
from campaign.library.reference.paragraphs import by_rule, by_ruling
from campaign.library.reference.readers import Reader
from campaign.table.clock import FIRST_MORNING
from campaign.table.time_words import time_words
from campaign.table.wording import signed
from campaign.world.journey.models import PACE_LABELS
from rules.durations import DAWN, DUSK, ROUND
from rules.travel import PACES, PASSIVE_BASE


def travel_page(reader: Reader) -> Page:
    return Page(
        "travel",
        _("Travel"),
        [*_paces(reader), *_ground(), *_trips(reader), credit()],
        about=_("Pace, distance, difficult terrain"),
        related=("survival", "supplies", "clock", "night"),
    )


def credit() -> Paragraph:
    return Paragraph(_("The travel and environment figures come from Rôle’n Play."), look="sum")


def _paces(reader: Reader) -> Iterator[Block]:
    yield Table(
        (_("Pace"), _("A minute"), _("An hour"), _("A day")),
        [
            (str(PACE_LABELS[key]), *map(length, (pace.minute, pace.hour, pace.day)))
            for key, pace in PACES.items()
        ],
    )
    yield by_rule(
        "A fast pace gives %(malus)s to passive Perception. A slow one allows Stealth.",
        malus=signed(PACES["fast"].perception),
    )
    yield by_ruling(
        "Passive Perception is %(base)s + the %(ability)s modifier + the skill.",
        base=PASSIVE_BASE,
        ability=reader.ability("wil"),
    )
    if reader.book.core.difficulty is None:
        yield by_ruling(
            "Stealth is a check. Passive Perception above %(base)s counts as a malus.",
            base=PASSIVE_BASE,
        )
    else:
        yield by_ruling(
            "Stealth is a check against the best passive Perception among those who watch."
        )
    yield by_ruling(
        "No column derives from another, so each serves at its own scale. A day’s march "
        "ends at the day’s figure, counted before any halving."
    )
    yield by_ruling("A march stops at dusk, unless the GM gives it a length.")


def _ground() -> Iterator[Block]:
    yield Heading(_("Hard going"))
    yield by_rule(
        "Deep snow, swamp, dense jungle or high peaks make difficult terrain, where the GM "
        "would do well to halve the distance. To climb, swim or crawl halves it in any case, "
        "and may call for rolls."
    )
    yield by_ruling("Both at once leave a quarter.")


def _trips(reader: Reader) -> Iterator[Block]:
    yield Heading(_("Summing up a trip"))
    yield by_rule("The GM may play each day of a trip, or sum it all up.")
    if reader.book.options.night:
        yield by_ruling("A summed-up trip rolls each night’s rest, but no night event.")


def clock_page(reader: Reader) -> Page:
    """The written rules have no clock, so all of it is a ruling."""
    return Page(
        "clock",
        _("The clock"),
        [*_clock(), *_skips(reader)],
        about=_("Dawn, dusk, skipping ahead"),
        related=("turns", "travel", "supplies", "night"),
    )


def _clock() -> Iterator[Block]:
    yield by_ruling(
        "The story opens on day 1 at %(start)s. Dawn is at %(dawn)s, and dusk at %(dusk)s.",
        start=time_words(FIRST_MORNING),
        dawn=time_words(DAWN),
        dusk=time_words(DUSK),
    )
    yield by_ruling(
        "Time moves by rounds of %(seconds)s seconds: with each new round of a fight, a "
        "march, the night, or a skip by the GM.",
        seconds=ROUND,
    )
    yield by_ruling(
        "Outside a fight, a turn is one such round, for statuses and for held breath. What "
        "lasts until the day ends stops at dawn."
    )
    yield by_ruling(
        "An absent character is paused: no turn, meal, hunger, test, dose or countdown."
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
    yield Paragraph(
        _("A skip stops at the first thing that needs a decision: %s.")
        % ", ".join(stop for applies, stop in stops if applies),
        "ruling",
    )
    yield by_ruling("A skip deals no damage per turn, and only ever proposes a death.")
