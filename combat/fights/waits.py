"""Counts the turns that passed while a prompt waited, from the moves made since."""

from typing import Any

from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.awaiting import Wait, turns_waited
from campaign.table.models import Facts
from campaign.table.play import Play
from campaign.table.state import history
from combat.fights.models import Fight
from rules.turns import Order, Place

ACTS_OF_A_TURN = ("attack", "item_used", "duel_begun")


@turns_waited.listen()
def _wait_since(play: Play, creature: Creature) -> Wait:
    who, fight, chain = str(creature.pk), Fight.current(), play.follows or 0
    moves = _moves_after(play, chain) if chain else []

    def as_it_was(field: str) -> Any:
        return next((each[field][0] for each in moves if field in each), getattr(fight, field))

    is_active = who in fight.order.acting
    places = tuple(Place(**each) for each in as_it_was("places"))
    was_playing = who in Order(places, as_it_was("round"), as_it_was("active")).acting
    was_playing = was_playing or _had_acted_ahead(
        creature, chain, as_it_was("announced"), as_it_was("places")
    )
    ended = sum(_turns_ended(who, *each["places"]) for each in moves if "places" in each)
    if was_playing and is_active and not ended:
        return Wait()
    return Wait(was_playing and ended > 0, ended=ended - was_playing, under_way=is_active)


def _moves_after(play: Play, chain: int) -> list[Facts]:
    """The fields of the fight that each later move changed, as `[before, after]`."""
    return [
        change["fields"]
        for move in play.moves_since(chain)
        for change in move.changes
        if change["model"] == Fight._meta.label_lower
    ]


def _had_acted_ahead(creature: Creature, chain: int, announced: Facts, places: list[Facts]) -> bool:
    """Whether it had used, and not yet ended, a turn shown ahead of an unseen enemy's."""
    who = str(creature.pk)
    if "ahead" not in announced or announced["who"] != who:
        return False
    if all(each["who"] != who or each["ended"] >= announced["round"] for each in places):
        return False
    for entry in history.newest_first(kinds=("turn", *ACTS_OF_A_TURN), undone=False):
        is_its_own = entry.facts.get("who") == creature.name
        # The search ends at the announcement, even if the creature has been renamed since.
        if (is_its_own or "ahead" in entry.gm_facts) and (not chain or entry.chain < chain):
            return entry.kind != "turn"
    return False


def _turns_ended(who: str, before: list[Facts], after: list[Facts]) -> int:
    """One step may pass several of its turns, when nobody can play. Joining the fight ends none."""
    rounds = [
        place["ended"]
        for places in (before, after)
        for place in places
        if place["who"] == who and not place["gone"]
    ]
    return int(rounds[1] - rounds[0]) if len(rounds) == 2 else 0
