"""What each seat sees of the camp. Players cannot tell an unrevealed event from a quiet night.

Once it is revealed, they get its text, and the ways out when those are offered.
"""

from collections.abc import Iterator
from typing import NotRequired, TypedDict

from django.utils.translation import gettext, gettext_lazy

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_label, naming
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Chip, chip, chips_of
from campaign.table.actions import GM, PLAYERS
from campaign.table.clock import Clock
from campaign.table.panels import gm_tab, panel
from campaign.table.time_words import time_words
from campaign.table.view import View, section
from campaign.table.wording import in_language, percent
from campaign.world.camp.dawn import summary_lines
from campaign.world.camp.events import is_safe
from campaign.world.camp.hunt import decoys
from campaign.world.camp.models import GEAR_STATES, SHELTERS, Camp
from campaign.world.camp.night import SCRIPTED, UNSCRIPTED, attempts, event_of
from campaign.world.camp.pitching import wanting_supper
from campaign.world.camp.victims import POOL_LABELS
from campaign.world.camp.ways import offerings, trial_of
from campaign.world.supplies.stocks import STOCK_LABELS, needs_in_play
from rules.durations import HOUR
from rules.night import WATCHES, watch_at, watch_begins
from rules.packs import Hunt, Way

MORNING_LASTS = HOUR


class WayView(TypedDict):
    key: str
    name: str
    costs_item: bool
    ability: NotRequired[str]
    odds: NotRequired[str]


class HuntView(TypedDict):
    steps: list[str]
    nearness: int
    is_here: bool
    decoys: list[dict[str, str]]


class EventView(TypedDict, total=False):
    name: str
    aloud: str
    victim: dict[str, str] | None
    safe: bool
    offer: str
    tried: list[str]
    tries: list[dict[str, str | bool]]
    silence: bool
    to_victim: str
    hunt: HuntView
    ways: list[WayView]
    offerings: list[tuple[str, str]]
    notes: list[str]  # From here on, for the GM alone.
    revealed: bool
    closed: bool
    under_way: bool
    watch: int
    pools: list[tuple[str, str]]
    outcomes: list[dict[str, str | bool]]
    hunt_is_over: bool
    settled: bool


def _event(view: View, camp: Camp, party: list[Creature]) -> EventView:
    event, tries = event_of(camp), attempts(camp)
    is_gm, is_down = view.seat.is_gm, camp.hunter_is_down
    ways = {way.key: in_language(way.name) for way in event.ways}
    victim = next((each for each in party if str(each.pk) == camp.victim), None)
    shown: EventView = {
        "name": in_language(event.name),
        "aloud": in_language(event.aloud),
        "victim": {"id": camp.victim, "name": victim.name} if victim else None,
        "safe": is_safe(camp, event),
        "offer": camp.offer if ways else "",
        "tried": [str(each.creature_id) for each in tries if each.offer == camp.offer],
        "tries": [
            {"who": each.creature.name, "way": ways[each.way], "passed": each.passed}
            for each in tries
            if each.way in ways
        ],
        "silence": camp.silence and bool(event.hunt) and not is_down,
    }
    if victim and victim.holder_id == view.seat.pk:
        shown["to_victim"] = in_language(event.to_victim)
    if event.hunt and not (camp.outcomes or is_down):
        shown["hunt"] = _hunt(view, camp, event.hunt)
    if camp.offer or is_gm:
        own = access.character_of(view.seat)
        shown["ways"] = [_way(way, own) for way in event.ways]
        shown["offerings"] = _offerings(view) if any(way.costs_item for way in event.ways) else []
    if is_gm:
        shown |= {
            "notes": in_language(event.notes).splitlines(),
            "revealed": camp.revealed,
            "closed": camp.closed,
            "under_way": camp.in_event,
            "watch": camp.event_watch,
            "pools": [(pool, str(POOL_LABELS[pool])) for pool in event.victim],
            "outcomes": [
                {"key": it.key, "name": in_language(it.name), "applied": it.key in camp.outcomes}
                for it in event.outcomes
            ],
            "hunt_is_over": bool(event.hunt and camp.outcomes),
            "settled": bool(camp.outcomes) or shown["safe"] or is_down,
        }
    return shown


def _way(way: Way, creature: Creature | None) -> WayView:
    shown: WayView = {"key": way.key, "name": in_language(way.name), "costs_item": way.costs_item}
    if trial := trial_of(way):
        shown["ability"] = ability_label(naming(), trial.ability)
        shown["odds"] = percent(trial.chance(creature)) if creature else ""
    return shown


def _offerings(view: View) -> list[tuple[str, str]]:
    return [
        (str(it.pk), f"{it.name} ({it.creature})" if it.creature and view.seat.is_gm else it.name)
        for it in offerings(view.seat)
    ]


def _hunt(view: View, camp: Camp, hunt: Hunt) -> HuntView:
    return {
        "steps": [in_language(step) for step in hunt.steps],
        "nearness": min(camp.nearness, len(hunt.steps) - 1),
        "is_here": camp.nearness >= len(hunt.steps) - 1,
        "decoys": [
            {"id": str(it.pk), "name": it.name, "owner": it.creature.name if it.creature else ""}
            for it in decoys(view.seat)
        ],
    }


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
    shelter: str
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
    shelter, states = SHELTERS[rulebook().options.shelter]
    shown: CampView = {
        "night": camp.night,
        "is_night": camp.is_night,
        "pitched": camp.pitched,
        "place": camp.place,
        "proper": camp.proper,
        "dome": camp.dome,
        "dome_name": str(states[camp.dome]),
        "shelter": str(shelter),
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
        shown["event"] = _event(view, camp, party)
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


gm_tab("camp", gettext_lazy("Camp"), order=20, icon="tent", columns=("tonight", "backstage"))
panel("camp", "world/camp/gm.html", slot="camp", order=10, by=GM)
panel("event", "world/camp/gm_event.html", slot="tonight", order=10, by=GM)
panel("camp-site", "world/camp/gm_site.html", slot="tonight", order=20, by=GM)
panel("backstage", "world/camp/gm_notes.html", slot="backstage", order=10, by=GM)
panel("events", "world/camp/gm_table.html", slot="backstage", order=11, by=GM)
panel("night", "world/camp/player.html", slot="play", order=5, by=PLAYERS)
panel("morning", "world/camp/morning.html", slot="play", order=11, by=PLAYERS)
panel("my-camp", "world/camp/site.html", slot="party", order=12, by=PLAYERS)
# It hides the tabs of the modules that are off: this one, Travel and Hazards.
panel("tabs-off", "table/tabs_off.html", slot="header", order=90, by=GM)
