"""What each seat sees of the camp. Players cannot tell an unrevealed event from a quiet night."""

from collections.abc import Iterator
from typing import TypedDict

from django.utils.translation import gettext, gettext_lazy

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Chip, chip, chips_of
from campaign.table.actions import GM, PLAYERS
from campaign.table.clock import Clock
from campaign.table.panels import gm_tab, panel
from campaign.table.time_words import time_words
from campaign.table.view import View, section
from campaign.table.wording import in_language
from campaign.world.camp.dawn import summary_lines
from campaign.world.camp.event_panels import EventView, event_view
from campaign.world.camp.models import DOME_STATES, GEAR_STATES, Camp
from campaign.world.camp.night import SCRIPTED, UNSCRIPTED
from campaign.world.camp.pitching import wanting_supper
from campaign.world.supplies.stocks import STOCK_LABELS, needs_in_play
from rules.durations import HOUR
from rules.night import WATCHES, watch_at, watch_begins

MORNING_LASTS = HOUR


class WatchView(TypedDict):
    number: int
    hours: str
    ids: list[str]
    names: str


class NightEventRow(TypedDict):
    key: str
    script: str
    name: str
    retired: bool
    met: bool


class CampView(TypedDict, total=False):
    off: bool
    night: int
    is_night: bool
    pitched: bool
    place: str
    proper: bool
    dome: str
    dome_name: str
    gear: str
    gear_name: str
    rested: bool
    sleepless: list[str]
    watches: list[WatchView]
    keepers: str
    meals: list[dict[str, str | list[str]]]
    event: EventView
    event_gone: bool  # From here on, for the GM alone.
    event_is_drawn: bool
    night_table: str
    table: list[NightEventRow]


class MorningView(TypedDict):
    who: str
    lines: list[str]


@section("camp")
def camp_section(view: View) -> CampView:
    if not rulebook().options.night:
        return {"off": True}
    camp, party, events = Camp.current(), access.present(view.seat), rulebook().night_events
    shown: CampView = {
        "night": camp.night,
        "is_night": camp.is_night,
        "pitched": camp.pitched,
        "place": camp.place,
        "proper": camp.proper,
        "dome": camp.dome,
        "dome_name": str(DOME_STATES[camp.dome]),
        "gear": camp.gear,
        "gear_name": str(GEAR_STATES[camp.gear]),
        "rested": camp.is_night and camp.rested,
        "sleepless": camp.sleepless if camp.pitched else [],
        "watches": [_watch(party, number) for number in range(1, WATCHES + 1)],
        "keepers": ", ".join(each.name for each in party if each.watch),
        "meals": [
            {
                "need": need,
                "name": str(STOCK_LABELS[need]),
                "wanting": [each.name for each in wanting_supper(need, party)],
            }
            for need in (needs_in_play() if camp.pitched else ())
        ],
    }
    if camp.event and (camp.in_event or view.seat.is_gm):
        shown["event"] = event_view(view, camp, party)
    if view.seat.is_gm:
        is_known = camp.event in events or camp.event_is_drawn
        shown["event_gone"] = bool(camp.event) and not is_known and not camp.closed
        shown["event_is_drawn"], shown["night_table"] = camp.event_is_drawn, camp.night_table
        shown["table"] = [
            {
                "key": key,
                "script": SCRIPTED + key if key in UNSCRIPTED else key,
                "name": in_language(each.name),
                "retired": key in camp.retired,
                "met": key in camp.met,
            }
            for key, each in events.items()
        ]
    return shown


def _watch(party: list[Creature], number: int) -> WatchView:
    keepers = [each for each in party if each.watch == number]
    return {
        "number": number,
        "hours": f"{time_words(watch_begins(number))} – {time_words(watch_begins(number + 1))}",
        "ids": [str(each.pk) for each in keepers],
        "names": ", ".join(each.name for each in keepers),
    }


@section("morning")
def morning_section(view: View) -> list[MorningView]:
    if view.seat.is_gm or not rulebook().options.night:
        return []
    own = (Camp.current().summaries.get(str(each.pk)) for each in access.controlled(view.seat))
    return [
        {"who": each["who"], "lines": summary_lines(each)}
        for each in own
        if each and 0 <= Clock.current().now - each["at"] < MORNING_LASTS
    ]


@chips_of.listen(40)
def _chips(view: View, creature: Creature) -> Iterator[Chip]:
    may_watch = creature.watch and not creature.absent and rulebook().options.night
    if may_watch and Camp.current().is_night and creature.watch == watch_at(Clock.current().now):
        yield chip(gettext("On watch"), "ember", "night")


gm_tab("camp", gettext_lazy("Camp"), order=20, columns=("tonight", "backstage"))
panel("camp", "world/camp/gm.html", slot="camp", order=10, by=GM)
panel("event", "world/camp/gm_event.html", slot="tonight", order=10, by=GM)
panel("camp-site", "world/camp/gm_site.html", slot="tonight", order=20, by=GM)
panel("backstage", "world/camp/gm_notes.html", slot="backstage", order=10, by=GM)
panel("events", "world/camp/gm_table.html", slot="backstage", order=11, by=GM)
panel("night", "world/camp/player.html", slot="play", order=10, by=PLAYERS)
panel("morning", "world/camp/morning.html", slot="play", order=11, by=PLAYERS)
panel("my-camp", "world/camp/site.html", slot="party", order=12, by=PLAYERS)
# It hides the tabs of the modules that are off: this one, Travel and Hazards.
panel("tabs-off", "table/tabs_off.html", slot="header", order=90, by=GM)
