"""The page on wounds, and on the Resistance test."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.library.reference.figures import change, severity_name
from campaign.library.reference.pages import Block, Heading, Page, Table, ruling, written
from campaign.library.reference.readers import Reader
from campaign.library.reference.successes import counting
from rules.wounds import LIGHTEST_FIRST, wound_modifier


def wounds_page(reader: Reader) -> Page:
    return Page(
        "wounds",
        _("Wounds and Resistance"),
        [*_wounds(), *_resistance(reader)],
        about=_("Severities, the wound modifier"),
        related=("health", "survival", "disease", "radiation"),
    )


def _wounds() -> Iterator[Block]:
    yield written(
        _("From the lightest to the gravest: %(severities)s."),
        severities=", ".join(severity_name(each).lower() for each in LIGHTEST_FIRST),
    )
    yield ruling(
        _(
            "A point of any of them is a lost hit point that carries its name. Healing mends "
            "ordinary losses before them, and then works up from the lightest."
        )
    )
    yield ruling(
        _(
            "The gravest that is still open gives the wound modifier. With half of your hit "
            "points gone, it is +1 or more."
        )
    )
    yield Table(
        (_("Severity"), _("The wound modifier")),
        [
            (severity_name(each), change(wound_modifier({each: 1}, hp=9, maximum=10)))
            for each in LIGHTEST_FIRST
        ],
    )


def _resistance(reader: Reader) -> Iterator[Block]:
    options = reader.book.options
    if options.disease or options.radiation:
        yield Heading(_("The Resistance test"))
        yield ruling(
            _("It is a count of successes, with %(ability)s."), ability=reader.ability("con")
        )
    if not options.survival:  # Whose page would explain it.
        yield from counting(reader)
