"""Doses in exact fractions of a level, and the burns and nausea that they bring."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from rules.durations import UNITS
from rules.options import Options
from rules.packs import RadiationSource, Severity
from rules.wounds import LIGHTEST_FIRST


@dataclass(frozen=True)
class Nausea:
    severity: Severity
    needed: int


# From which dose, in tenths.
NAUSEA = (
    (21, Nausea("lesion", 6)),
    (20, Nausea("wound", 4)),
    (10, Nausea("concussion", 2)),
    (1, Nausea("scratch", 1)),
)


def rate(source: RadiationSource, options: Options) -> Fraction:
    """Levels a second. A lethal source has none."""
    if source.after is None:
        return Fraction()
    unit: str = getattr(options, source.unit_option) if source.unit_option else source.unit
    return Fraction(source.level, source.after * UNITS[unit])


def tenths(dose: Fraction) -> int:
    return floor(dose * 10)


def kept_on_leaving(source: RadiationSource, taken: Fraction) -> Fraction:
    return Fraction(floor(taken)) if source.unbroken else taken


def burn_at(level: int) -> Severity:
    return LIGHTEST_FIRST[min(level, len(LIGHTEST_FIRST)) - 1]


def nausea_at(dose: Fraction) -> Nausea | None:
    return next((nausea for least, nausea in NAUSEA if tenths(dose) >= least), None)


def nausea_damage(face: int) -> int:
    return (face + 1) // 2
