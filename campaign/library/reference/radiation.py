"""The page on radiation. It reads the same whoever has a dose."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.figures import severity_name, span
from campaign.library.reference.pages import (
    Block,
    Heading,
    Page,
    Table,
    aside,
    joined,
    ruling,
    written,
)
from campaign.library.reference.readers import Reader
from campaign.table.wording import decimal, in_language
from rules.durations import DAY, YEAR
from rules.options import Options
from rules.packs import RadiationSource
from rules.radiation import NAUSEA, burn_at
from rules.wounds import LIGHTEST_FIRST

DAYS_A_MONTH = 30


def radiation_page(reader: Reader) -> Page:
    return Page(
        "radiation",
        _("Radiation"),
        [*_sources(reader), *_burns(), *_nausea()],
        about=_("Doses, burns, nausea"),
        related=("wounds", "survival", "clock"),
    )


def _sources(reader: Reader) -> Iterator[Block]:
    yield written(_("Gamma rays build up a dose, in levels. These tables were left as a draft."))
    yield Table(
        (_("Source"), _("Time to level 1")),
        [
            (in_language(source.name), _time(reader, source))
            for source in reader.listed("radiation_sources")
        ],
    )
    yield written(_("Two times were written with no unit: “under 3” and “80”."))
    yield ruling(
        _(
            "A dose rises steadily, all sources together, and only the GM lowers it. It is shown "
            "in whole tenths. A year is %(days)s days."
        ),
        days=YEAR // DAY,
    )
    yield ruling(
        _(
            "When you leave a source that must be unbroken, you keep only the whole levels of "
            "its own share. A dose set by hand inflicts nothing."
        )
    )


def _time(reader: Reader, source: RadiationSource) -> str:
    time = _to_level_one(source, reader.book.options)
    return aside("ruling", time) if reader.is_own("radiation_sources", source) else time


def _to_level_one(source: RadiationSource, options: Options) -> str:
    if source.after is None:
        return _("Death")
    time = span(source.after, source.unit)
    if source.unit_option:
        time = aside("option", span(source.after, getattr(options, source.unit_option)))
    elif source.unit == "day" and source.after % DAYS_A_MONTH == 0:  # Packs have no months.
        time = joined((span(source.after // DAYS_A_MONTH, "month"), aside("ruling", time)), " ")
    notes = [_("unbroken")] if source.unbroken else []
    if source.level > 1:
        notes.append(_("for level %d") % source.level)
    return joined((time, *notes), ", ")


def _burns() -> Iterator[Block]:
    yield Heading(_("Radiation burns"))
    yield written(_("A burn deals 1d6, whose severity depends on the level."))
    levels = range(1, len(LIGHTEST_FIRST) + 1)
    yield Table(
        (_("Level"), _("Severity")), [(str(each), severity_name(burn_at(each))) for each in levels]
    )
    yield ruling(
        _(
            "No test avoids it. Each whole level burns once, and again only if the GM has lowered "
            "the dose below it. Higher levels burn like the last one here."
        )
    )


def _nausea() -> Iterator[Block]:
    yield Heading(_("Radiation nausea"))
    yield written(_("Nausea deals half of 1d6, whose severity depends on the dose."))
    doses = (_("Under 1"), _("Between 1 and 2"), "2", _("Between 2 and 3"))
    yield Table(
        (_("Dose"), _("Severity"), _("Successes needed")),
        [
            (
                joined((dose, aside("ruling", _("from %s") % decimal(least / 10, places=1))), " "),
                severity_name(nausea.severity),
                str(nausea.needed),
            )
            for dose, (least, nausea) in zip(doses, reversed(NAUSEA), strict=True)
        ],
    )
    yield ruling(
        _(
            "Round the half up. Nausea comes once, as an exposure ends, and reads the dose before "
            "any of it is dropped. Enough successes on a Resistance test spare you. The last row "
            "has no upper limit."
        )
    )
