"""Tonight's event, as a seat sees it. Players get its text, and the ways out once offered."""

from typing import NotRequired, TypedDict

from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_label, naming
from campaign.creatures.sheets.models import Creature
from campaign.table.view import View
from campaign.table.wording import in_language, percent
from campaign.world.camp.events import is_safe
from campaign.world.camp.hunt import decoys
from campaign.world.camp.models import Camp
from campaign.world.camp.night import attempts, event_of
from campaign.world.camp.victims import POOL_LABELS
from campaign.world.camp.ways import offerings, trial_of
from rules.packs import Hunt, Way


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


def event_view(view: View, camp: Camp, party: list[Creature]) -> EventView:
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
