"""Counts the turns that passed while a prompt waited.

They are read from the journal. A count kept on the prompt would make each later turn stand in the
way of undoing or correcting the attack that raised it.
"""

from campaign.characters.models import Creature
from campaign.statuses.awaiting import WAITS, Wait
from campaign.table.models import Facts
from campaign.table.play import Play
from combat.fights.models import Fight


def _wait_since(play: Play, creature: Creature, chain: int) -> Wait:
    who, active = str(creature.pk), Fight.of(play.campaign.pk).order.active
    later = play.campaign.entries.filter(seq__gt=chain, undone=False, undoable=True, undoes=None)
    moves = [
        change["fields"]
        for changes in later.exclude(changes=[]).order_by("seq").values_list("changes", flat=True)
        for change in changes
        if change["model"] == Fight._meta.label_lower
    ]
    was_active = next((each["active"][0] for each in moves if "active" in each), active) == who
    ended = sum(_turns_ended(who, *each["places"]) for each in moves if "places" in each)
    if was_active and not ended:
        return Wait()
    return Wait(own_turn_ended=was_active, ended=ended - was_active, under_way=active == who)


def _turns_ended(who: str, before: list[Facts], after: list[Facts]) -> int:
    """One step may pass several of its turns, when nobody can play. Joining the fight ends none."""
    rounds = [
        place["ended"]
        for places in (before, after)
        for place in places
        if place["who"] == who and not place["gone"]
    ]
    return int(rounds[1] - rounds[0]) if len(rounds) == 2 else 0


WAITS.append(_wait_since)
