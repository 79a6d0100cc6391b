"""The sky behind the stage. It moves by the half hour, so that most actions redraw nothing."""

from math import pi, sin
from typing import TypedDict

from campaign.table.clock import Clock
from campaign.table.view import View, section
from rules.durations import DAWN, DAY, DUSK, HOUR, is_daytime

STEP = HOUR // 2
# Each begins at that time of day.
PHASES = {
    0: "sky-night",
    DAWN - HOUR: "sky-dawn",
    DAWN + HOUR: "sky-day",
    DUSK - 3 * HOUR: "sky-evening",
    DUSK - HOUR: "sky-dusk",
    DUSK + HOUR: "sky-night",
}


class Sky(TypedDict):
    phase: str
    is_day: bool
    x: int  # Of the sun or the moon, in hundredths of the width and of the height.
    y: int


@section("sky", page_only=True)
def sky_section(view: View) -> Sky:
    now = Clock.current().now % DAY // STEP * STEP
    is_day = is_daytime(now)
    rise, length = (DAWN, DUSK - DAWN) if is_day else (DUSK, DAY - DUSK + DAWN)
    along = (now - rise) % DAY / length
    return {
        "phase": PHASES[max(start for start in PHASES if start <= now)],
        "is_day": is_day,
        "x": round(14 + 72 * along),
        "y": round(44 - 24 * sin(pi * along)),
    }
