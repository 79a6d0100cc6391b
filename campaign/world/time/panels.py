"""Everyone sees the time and the light. The GM alone sees what is due."""

from typing import NotRequired, TypedDict

from django.utils.translation import gettext

from campaign.creatures.timers.passage import Moment, upcoming
from campaign.table.actions import GM, PLAYERS
from campaign.table.clock import LIGHTS, Clock
from campaign.table.panels import panel
from campaign.table.time_words import date_words, duration_words, time_of_day
from campaign.table.view import View, section
from campaign.world.hazards.scene import scene_light
from rules.durations import HOUR, day_of

MOST_DUES_SHOWN = 8
SOON = 3 * HOUR  # The header names the next thing due only from then on.


class ClockView(TypedDict):
    day: int
    time: str
    date: str
    light: str
    light_name: str
    set_light: NotRequired[str]
    left: NotRequired[str]
    lights: NotRequired[list[tuple[str, str]]]


class DueView(TypedDict):
    when: str
    what: str
    who: str
    grave: bool
    soon: bool


@section("clock")
def clock_section(view: View) -> ClockView:
    """To the minute, so that a round of a fight redraws nothing."""
    clock, light = Clock.current(), scene_light()
    shown: ClockView = {
        "day": day_of(clock.now),
        "time": time_of_day(clock.now),
        "date": date_words(clock.now),
        "light": light,
        "light_name": str(LIGHTS[light]),
    }
    if view.seat.is_gm:
        left = clock.goal - clock.now
        shown |= {"set_light": clock.light, "left": duration_words(left) if left > 0 else ""}
        shown["lights"] = [(key, str(name)) for key, name in LIGHTS.items()]
    return shown


@section("dues")
def dues_section(view: View) -> list[DueView]:
    """Like things at the same instant share a line."""
    lines: dict[tuple[int, str, bool], list[str]] = {}
    for due in upcoming(Moment()) if view.seat.is_gm else ():
        if due.listed:
            lines.setdefault((due.wait, due.what, due.grave), []).append(due.who)
    return [
        {
            "when": gettext("in %s") % duration_words(wait) if wait else gettext("now"),
            "what": what,
            "who": ", ".join(dict.fromkeys(filter(None, names))),
            "grave": grave,
            "soon": wait <= SOON,
        }
        for (wait, what, grave), names in list(lines.items())[:MOST_DUES_SHOWN]
    ]


panel("clock", "world/time/gm.html", slot="clock", order=10, by=GM)
panel("time", "world/time/time.html", slot="time", order=10, by=GM)
panel("dues", "world/time/dues.html", slot="next", order=40, by=GM)
panel("my-clock", "world/time/player.html", slot="clock", order=10, by=PLAYERS)
panel("stopped", "world/time/stopped.html", slot="alerts", order=30, by=GM)
