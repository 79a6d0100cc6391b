"""Who attacks whom, and with what, as the attack card is drawn again.

The card sends back its choices, and what it knew when it was drawn:

    drawn_on, drawn_for   the turn, and the attacker
    offered, suggested    the weapon and the target that it picked itself ("none": it found none)
    was_out               those who were already out of play, by the start of their ids
    aimed                 set by a tap on the map, which is a choice made just now

What nobody chose follows the game. What someone chose stays until its creature drops out of play.
"""

import math
from collections.abc import Container, Mapping

from django.http import QueryDict

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.table.state.rows import Rows
from campaign.table.view import View, per_audience
from campaign.world.hazards.places import Bearing
from combat.attacks.planning import Weapon
from combat.fights.models import Fight
from combat.fights.panels import fallen, shown_order

ID_START = 8  # Whole ids of 300 hidden creatures would not fit in an address.


@per_audience
def out_of_play(view: View) -> dict[str, Creature]:
    """By id, of those that the seat sees: the fallen, the absent, the hidden and those who fled."""
    down, fled = fallen(), {place.who for place in shown_order(view).places if place.gone}
    return {
        str(each.pk): each
        for each in access.in_play(view.seat)
        if each in down or each.absent or each.hidden or str(each.pk) in fled
    }


@per_audience
def was_out(view: View) -> str:
    return " ".join(each[:ID_START] for each in out_of_play(view))


def has_dropped_out(asked: QueryDict, creature_id: str, out: Container[str]) -> bool:
    was_in = creature_id[:ID_START] not in asked.get("was_out", "") and "aimed" not in asked
    return was_in and creature_id in out


def chosen_attacker(
    view: View, asked: QueryDict, fighters: Mapping[str, Creature], out: Container[str]
) -> tuple[Creature | None, str]:
    """It follows the turn, and within a turn stays as chosen. Also gives the next `drawn_on`."""
    usual = fighters.get(shown_order(view).active) or _default_attacker(view)
    turn = str(usual.pk) if usual and (Fight.current().is_on or not view.seat.is_gm) else ""
    chosen = asked.get("attacker")
    if chosen is None or has_dropped_out(asked, chosen, out):
        return usual, turn
    if "aimed" in asked or asked.get("drawn_on", "") == turn:
        # If the GM's choice is gone, nobody takes its place.
        return fighters.get(chosen) or (None if view.seat.is_gm else usual), turn
    return usual, turn


@per_audience
def _default_attacker(view: View) -> Creature | None:
    own, out = access.controlled(view.seat), out_of_play(view) if view.seat.is_gm else {}
    own = Rows(each for each in own if not each.is_neutral)
    return access.on_screen(view.seat, sorted(own, key=lambda each: str(each.pk) in out))


def chosen_targets(
    asked: QueryDict, attacker: Creature, others: Container[str], out: Container[str]
) -> list[Creature] | None:
    """None if no choice holds, and the card must pick."""
    ids = asked.getlist("target")
    is_theirs = asked.get("drawn_for") == str(attacker.pk) and ids != [asked.get("suggested")]
    if not (is_theirs or "aimed" in asked):
        return None
    if "several" in asked and not ids and asked.get("suggested") != "none":
        return []  # Every box was unticked, on the way to another choice.
    holding = (each for each in ids if each in others and not has_dropped_out(asked, each, out))
    targets = Creature.among(holding)
    return (targets if "several" in asked else targets[:1]) or None


def remoteness(bearing: Bearing | None) -> tuple[bool, float]:
    if bearing is None or bearing.metres is None:
        return True, math.inf
    return bearing.walled, bearing.metres


def chosen_weapon(asked: QueryDict, attacker: Creature, weapons: list[Weapon]) -> Weapon | None:
    """None if no choice holds."""
    # Everyone has bare hands, so the last attacker's would pass to the next.
    is_theirs = asked.get("drawn_for", str(attacker.pk)) == str(attacker.pk)
    key = asked.get("weapon") if is_theirs and asked.get("weapon") != asked.get("offered") else None
    return next((each for each in weapons if each.key == key), None)


def suited_weapon(weapons: list[Weapon], bearing: Bearing) -> Weapon:
    """One who has only a bow keeps it at close quarters, where no rule hinders it."""
    fitting = [each for each in weapons if (each.manner == "melee") == bearing.in_melee]
    return weapons[0] if bearing.in_melee and fitting[0].item is None else fitting[0]
