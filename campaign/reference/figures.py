"""The rules' figures, in the reader's language."""

from collections.abc import Mapping
from fractions import Fraction

from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.characters.models import WOUND_FIELDS, Creature
from campaign.table.cards import signed
from rules.durations import DAY, HOUR, MINUTE
from rules.packs import Severity

USUAL_MODIFIERS = range(-1, 5)
KILOMETRE = 1000


def decimal(value: Fraction | float) -> str:
    return number_format(f"{round(float(value), 1):g}")


def length(metres: Fraction | int) -> str:
    if metres >= KILOMETRE:
        return f"{decimal(metres / KILOMETRE)}\u00a0km"
    return f"{decimal(metres)}\u00a0m"


def time_of_day(seconds: int) -> str:
    return f"{seconds % DAY // HOUR:02}:{seconds % HOUR // MINUTE:02}"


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
    return str(getattr(Creature, WOUND_FIELDS[severity]).field.verbose_name)
