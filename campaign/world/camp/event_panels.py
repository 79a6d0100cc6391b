"""Tonight's event, as a seat sees it. Players get its text, and the ways out once offered."""

from campaign.content.rulebook import Rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_label
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import controlled_creatures
from campaign.table.models import Facts
from campaign.table.view import View
from campaign.table.wording import in_language, percent
from campaign.world.camp.events import is_safe
from campaign.world.camp.hunt import decoys
from campaign.world.camp.models import Camp
from campaign.world.camp.night import attempts
from campaign.world.camp.victims import POOL_LABELS
from campaign.world.camp.ways import offerings, trial_of
from campaign.world.time.panels import moment_of
from rules.packs import Hunt, NightEvent, Way


def event_facts(view: View, camp: Camp, event: NightEvent) -> Facts:
    moment, is_gm = moment_of(view), view.seat.is_gm
    ways = {way.key: way for way in event.ways}
    tries = list(attempts(camp))
    victim = next((each for each in moment.party if str(each.pk) == camp.victim), None)
    is_down = camp.hunter_is_down
    shown: Facts = {
        "name": in_language(event.name),
        "aloud": in_language(event.aloud),
        "victim": victim and {"id": camp.victim, "name": victim.name},
        "safe": bool(tries) and is_safe(camp, event),
        "offer": camp.offer if ways else "",
        "tried": [str(each.creature_id) for each in tries if each.offer == camp.offer],
        "tries": [
            {
                "who": each.creature.name,
                "way": in_language(ways[each.way].name),
                "passed": each.passed,
            }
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
        own = None if is_gm else access.on_screen(view.seat, controlled_creatures(view))
        shown["ways"] = [_way(moment.book, way, own) for way in event.ways]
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


def _way(book: Rulebook, way: Way, creature: Creature | None) -> Facts:
    shown = {"key": way.key, "name": in_language(way.name), "costs_item": way.costs_item}
    if trial := trial_of(way):
        shown["ability"] = ability_label(book.naming, trial.ability)
        shown["odds"] = percent(trial.chance(book, creature)) if creature else ""
    return shown


def _offerings(view: View) -> list[tuple[str, str]]:
    items = offerings(view.seat)
    return [
        (str(it.pk), f"{it.name} ({it.creature})" if it.creature and view.seat.is_gm else it.name)
        for it in items
    ]


def _hunt(view: View, camp: Camp, hunt: Hunt) -> Facts:
    return {
        "steps": [in_language(step) for step in hunt.steps],
        "nearness": min(camp.nearness, len(hunt.steps) - 1),
        "is_here": camp.nearness >= len(hunt.steps) - 1,
        "decoys": [
            {"id": str(it.pk), "name": it.name, "owner": it.creature.name if it.creature else ""}
            for it in decoys(view.seat)
        ],
    }
