"""The rules' figures, in the reader's language."""

from collections.abc import Mapping
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.creatures.sheets.models import SEVERITY_LABELS
from campaign.table.wording import decimal, signed
from rules.packs import Severity

USUAL_MODIFIERS = range(-1, 5)
KILOMETRE = 1000


def length(metres: Fraction | int) -> str:
    """To a tenth, where a sheet gives hundredths."""
    value, unit = (metres / KILOMETRE, "km") if metres >= KILOMETRE else (metres, "m")
    return f"{decimal(value, places=1)}\u00a0{unit}"


def span(count: int, unit: str) -> str:
    return {
        "minute": ngettext("%d minute", "%d minutes", count),
        "hour": ngettext("%d hour", "%d hours", count),
        "day": ngettext("%d day", "%d days", count),
        "month": ngettext("%d month", "%d months", count),
        "year": ngettext("%d year", "%d years", count),
    }[unit] % count


def change(value: int) -> str:
    return signed(value) if value else "0"


def between(low: int, high: int) -> str:
    return _("%(low)s to %(high)s") % {"low": signed(low), "high": signed(high)}


def changes(rows: Mapping[str, int]) -> list[tuple[str, str]]:
    return [(label, change(value)) for label, value in rows.items()]


def severity_name(severity: Severity) -> str:
    return str(SEVERITY_LABELS[severity])
