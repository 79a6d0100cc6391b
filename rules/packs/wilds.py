"""What a journey meets: terrains, diseases and radiation."""

from typing import Annotated, Literal

from pydantic import Field

from rules.packs.base import Duration, Entry, NeededProse, Positive, Prose, Severity, Small


class Terrain(Entry):
    survival: Positive = 4  # The successes needed.
    difficult: bool = False
    is_ruling: bool = False


class Disease(Entry):
    symptoms: NeededProse  # All that its victim learns.
    notes: Prose = ""  # For the GM.
    power: Positive = 4
    damage: Positive = 3
    incubation_hours: Duration = 24
    interval_hours: Duration = 24
    severity: Severity = "scratch"
    virulence: Small = 0
    airborne: bool = False


class RadiationSource(Entry):
    """It reaches `level` after so many units of time. With no such time, it kills."""

    after: Duration | None = None
    unit: Literal["minute", "hour", "day", "year"] = "hour"
    level: Annotated[int, Field(ge=1, le=10)] = 1
    unbroken: bool = False
    unit_option: Literal["fallout_unit", "dump_unit"] | None = None  # Where the table picks it.
