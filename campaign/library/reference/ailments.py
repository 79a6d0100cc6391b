"""The pages on disease and radiation. A player's copy reads the same whoever is affected."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.figures import change, changes, severity_name, span
from campaign.library.reference.pages import Block, Heading, Links, Notes, Paragraph, Table, joined
from campaign.library.reference.paragraphs import aside, by_rule, by_ruling
from campaign.library.reference.readers import Reader
from campaign.table.wording import bold, decimal, in_language
from campaign.world.ailments.models import CONTACT_LABELS
from rules.disease import AIRBORNE, CONTACTS, CONTAGION_BASE, FILTH, NEUTRAL_POWER, RECOVERY
from rules.durations import DAY, HOUR, YEAR
from rules.options import Options
from rules.packs import Disease, RadiationSource
from rules.radiation import NAUSEA, burn_at
from rules.wounds import LIGHTEST_FIRST

DAYS_A_MONTH = 30


def disease_page(reader: Reader) -> Iterator[Block]:
    yield Heading(_("Contagion"))
    yield by_rule(
        "Near the sick, soiled things or foul air, the GM calls for a Resistance test, on the "
        "spot or daily. Its difficulty starts at %(base)s, and whoever fails is infected.",
        base=CONTAGION_BASE,
    )
    yield Table(
        (_("Situation"), _("Difficulty")),
        [
            *changes({str(CONTACT_LABELS[key]): more for key, more in CONTACTS.items()}),
            (_("Filthy conditions"), change(FILTH)),
            (_("Airborne germ"), change(AIRBORNE)),
            (_("Virulent germ"), _("+1 or more")),
            (_("Weak germ"), _("−1 or lower")),
        ],
    )
    yield by_ruling(
        "That difficulty is the successes needed. Take one kind of contact, and add the rest."
    )
    yield from _course()
    if reader.is_gm:
        yield from (Notes([*_disease(each)]) for each in reader.book.diseases.values())
    yield Links(["wounds", "survival", "clock"])


def _course() -> Iterator[Block]:
    yield Heading(_("The course of a disease"))
    yield by_rule(
        "A quick disease incubates sooner than a slow one. Then come the symptoms, and a "
        "Resistance test against its Power: its damage drops by 1 for each pair of "
        "successes. At 0 the disease is over, and recovery is complete %(time)s later.",
        time=span(RECOVERY // HOUR, "hour"),
    )
    yield by_ruling(
        "Each point of Power above %(neutral)s removes a success, and each point below adds "
        "one, unless you rolled none. You take the damage that remains. The test comes back "
        "at the disease’s interval, usually a day, against the damage as it was left.",
        neutral=NEUTRAL_POWER,
    )
    yield by_ruling(
        "All of these tests are rolled in secret: a victim reads only symptoms and lost hit "
        "points. Recovery gives back those that the disease took and that are still missing."
    )


def _disease(disease: Disease) -> Iterator[Paragraph | Table]:
    name = bold(in_language(disease.name))
    yield Paragraph(joined(filter(None, (name, in_language(disease.notes))), ". "), "ruling")
    rows = [
        (_("Power"), str(disease.power)),
        (_("Incubation"), span(disease.incubation_hours, "hour")),
        (_("Between tests"), span(disease.interval_hours, "hour")),
        (_("Damage"), f"{disease.damage} ({severity_name(disease.severity).lower()})"),
    ]
    if disease.airborne:
        rows.append((_("Airborne germ"), change(AIRBORNE)))
    if disease.virulence:
        germ = _("Virulent germ") if disease.virulence > 0 else _("Weak germ")
        rows.append((germ, change(disease.virulence)))
    yield Table((_("Disease"), in_language(disease.name)), rows)
    yield Paragraph(in_language(disease.symptoms), look="aloud")


def radiation_page(reader: Reader) -> Iterator[Block]:
    yield by_rule("Gamma rays build up a dose, in levels. These tables were left as a draft.")
    yield Table(
        (_("Source"), _("Time to level 1")),
        [
            (in_language(source.name), _time(reader, source))
            for source in reader.listed("radiation_sources")
        ],
    )
    yield by_rule("Two times were written with no unit: “under 3” and “80”.")
    yield by_ruling(
        "A dose rises steadily, all sources together, and only the GM lowers it. It is shown "
        "in whole tenths. A year is %(days)s days.",
        days=YEAR // DAY,
    )
    yield by_ruling(
        "When you leave a source that must be unbroken, you keep only the whole levels of "
        "its own share. A dose set by hand inflicts nothing."
    )

    yield Heading(_("Radiation burns"))
    yield by_rule("A burn deals 1d6, whose severity depends on the level.")
    levels = range(1, len(LIGHTEST_FIRST) + 1)
    yield Table(
        (_("Level"), _("Severity")), [(str(each), severity_name(burn_at(each))) for each in levels]
    )
    yield by_ruling(
        "No test avoids it. Each whole level burns once, and again only if the GM has lowered "
        "the dose below it. Higher levels burn like the last one here."
    )
    yield from _nausea()
    yield Links(["wounds", "survival", "clock"])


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


def _nausea() -> Iterator[Block]:
    yield Heading(_("Radiation nausea"))
    yield by_rule("Nausea deals half of 1d6, whose severity depends on the dose.")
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
    yield by_ruling(
        "Round the half up. Nausea comes once, as an exposure ends, and reads the dose before "
        "any of it is dropped. Enough successes on a Resistance test spare you. The last row "
        "has no upper limit."
    )
