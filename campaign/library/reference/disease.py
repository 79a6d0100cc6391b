"""The page on disease. A player's copy names none, and reads the same whoever is infected."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.figures import change, changes, severity_name, span
from campaign.library.reference.pages import (
    Block,
    Heading,
    Notes,
    Page,
    Paragraph,
    Table,
    joined,
    ruling,
    written,
)
from campaign.library.reference.readers import Reader
from campaign.table.wording import bold, in_language
from campaign.world.ailments.models import CONTACT_LABELS
from rules.disease import AIRBORNE, CONTACTS, CONTAGION_BASE, FILTH, NEUTRAL_POWER, RECOVERY
from rules.durations import HOUR
from rules.packs import Disease


def disease_page(reader: Reader) -> Page:
    diseases = reader.book.diseases.values() if reader.is_gm else ()
    return Page(
        "disease",
        _("Disease"),
        [*_contagion(), *_course(), *(Notes([*_disease(each)]) for each in diseases)],
        about=_("Contagion, symptoms, recovery"),
        related=("wounds", "survival", "clock"),
    )


def _contagion() -> Iterator[Block]:
    yield Heading(_("Contagion"))
    yield written(
        _(
            "Near the sick, soiled things or foul air, the GM calls for a Resistance test, on the "
            "spot or daily. Its difficulty starts at %(base)s, and whoever fails is infected."
        ),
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
    yield ruling(
        _("That difficulty is the successes needed. Take one kind of contact, and add the rest.")
    )


def _course() -> Iterator[Block]:
    yield Heading(_("The course of a disease"))
    yield written(
        _(
            "A quick disease incubates sooner than a slow one. Then come the symptoms, and a "
            "Resistance test against its Power: its damage drops by 1 for each pair of "
            "successes. At 0 the disease is over, and recovery is complete %(time)s later."
        ),
        time=span(RECOVERY // HOUR, "hour"),
    )
    yield ruling(
        _(
            "Each point of Power above %(neutral)s removes a success, and each point below adds "
            "one, unless you rolled none. You take the damage that remains. The test comes back "
            "at the disease’s interval, usually a day, against the damage as it was left."
        ),
        neutral=NEUTRAL_POWER,
    )
    yield ruling(
        _(
            "All of these tests are rolled in secret: a victim reads only symptoms and lost hit "
            "points. Recovery gives back those that the disease took and that are still missing."
        )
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
