"""What a party on a journey makes of a night. These are choices: every rule is the actions' own."""

import random

from campaign.content.rulebook import rulebook
from campaign.content.shelf import entry_of
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.conditions import hindrance
from campaign.creatures.timers.passage import Moment
from campaign.table.play import Play
from campaign.table.state.remembering import remembered
from campaign.world.camp.events import is_safe
from campaign.world.camp.models import Camp
from campaign.world.camp.night import attempts, event_of
from campaign.world.camp.ways import trial_of
from combat.fights.models import Encounter, Fight
from combat.rehearsals.fights import fight_it_out
from combat.rehearsals.setting import Perform
from combat.rehearsals.tactics import Tactics
from rules.packs import Hunt, Way


def await_the_event(do: Perform) -> None:
    """From wherever the night stands. A row of the night table that is only text is passed over."""
    camp = Camp.current()
    if not camp.is_night:
        do("call_night")
    if camp.event in rulebook().night_events and not camp.revealed:
        do("reveal_event")


def face_the_event(play: Play, do: Perform, choices: random.Random) -> bool:
    """Whether it goes badly. The GM then retires it."""
    camp, party = Camp.current(), Moment().party
    event, tried = event_of(camp), {each.creature for each in attempts(camp)}

    def is_settled() -> bool:
        return bool(camp.outcomes) or is_safe(camp, event)

    for each in party if event.ways else ():
        may_try = not (each in tried or str(each.pk) == camp.victim or hindrance(each, "action"))
        if may_try and not is_settled() and (way := _best_way(each, event.key)):
            do("take_way", way=way, creature=each)
    goes_badly = bool(party and (event.hunt or event.outcomes)) and not is_settled()
    if goes_badly and event.hunt:
        _fight_the_hunter(play, do, event.hunt, choices)
    elif goes_badly:
        do("apply_outcome", outcome=choices.choice(event.outcomes).key)
    do("close_event", retire=True)
    return goes_badly


@remembered
def _best_way(creature: Creature, event: str) -> str:
    """Of those that end the danger and cost no item."""

    def chance(way: Way) -> float:
        trial = trial_of(way)
        return float(trial.chance(creature)) if trial else 1

    ways = [it for it in rulebook().night_events[event].ways if it.saves and not it.costs_item]
    return max(ways, key=chance).key if ways else ""


def _fight_the_hunter(play: Play, do: Perform, hunt: Hunt, choices: random.Random) -> None:
    camp, standing = Camp.current(), [each for each in Moment().party if each.hp]
    if not standing or camp.hunter_is_down or entry_of("creatures", hunt.creature) is None:
        return
    do("mark_noise", creature=choices.choice(standing), at_once=True)
    if not camp.hunter_is_down and any(each.hp for each in standing):
        do("start_fight", encounter=play.create(Encounter, enemies=[camp.hunter]))
        fight_it_out(do, Tactics(choices, gang_up=False))
    if Fight.current().is_on:
        do("end_fight")
