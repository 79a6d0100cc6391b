"""The page on paces and marches."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.figures import length
from campaign.library.reference.pages import Block, Heading, Page, Paragraph, Table, ruling, written
from campaign.library.reference.readers import Reader
from campaign.table.wording import signed
from campaign.world.journey.models import PACE_LABELS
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
    yield written(
        _("A fast pace gives %(malus)s to passive Perception. A slow one allows Stealth."),
        malus=signed(PACES["fast"].perception),
    )
    yield ruling(
        _("Passive Perception is %(base)s + the %(ability)s modifier + the skill."),
        base=PASSIVE_BASE,
        ability=reader.ability("wil"),
    )
    sneaking = _("Stealth is a check against the best passive Perception among those who watch.")
    if reader.book.core.difficulty is None:
        sneaking = _("Stealth is a check. Passive Perception above %(base)s counts as a malus.")
    yield ruling(sneaking, base=PASSIVE_BASE)
    yield ruling(
        _(
            "No column derives from another, so each serves at its own scale. A day’s march "
            "ends at the day’s figure, counted before any halving."
        )
    )
    yield ruling(_("A march stops at dusk, unless the GM gives it a length."))


def _ground() -> Iterator[Block]:
    yield Heading(_("Hard going"))
    yield written(
        _(
            "Deep snow, swamp, dense jungle or high peaks make difficult terrain, where the GM "
            "would do well to halve the distance. To climb, swim or crawl halves it in any case, "
            "and may call for rolls."
        )
    )
    yield ruling(_("Both at once leave a quarter."))


def _trips(reader: Reader) -> Iterator[Block]:
    yield Heading(_("Summing up a trip"))
    yield written(_("The GM may play each day of a trip, or sum it all up."))
    if reader.book.options.night:
        yield ruling(_("A summed-up trip rolls each night’s rest, but no night event."))
