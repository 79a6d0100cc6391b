"""Who attacks whom, and with what, as the attack card is drawn again.

The card sends back its choices, and what it knew when it was drawn:

    drawn_on, drawn_for   the turn, and the attacker
    offered, suggested    the weapon and the target that it picked itself ("none": it found none)
    was_out               those who were already out of play
    aimed                 set by a tap on the map, which is a choice made just now

What nobody chose follows the game. What someone chose stays until its creature drops out of play.
"""

import math
from collections.abc import Mapping

from django.http import QueryDict

from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import controlled_creatures
from campaign.table.frames import whole_number
from campaign.table.view import View
from campaign.world.hazards.places import Bearing
from combat.attacks.planning import Weapon


def out_of_play(view: View) -> list[str]:
    """Of those that the seat sees: the fallen, the absent, the hidden and those who fled."""
    fled = {row["id"] for row in view["fight"]["order"] if row["gone"]}
    return [
        str(each.pk)
        for each in access.visible(view.seat)
        if not each.hp or each.absent or each.hidden or str(each.pk) in fled
    ]


def has_dropped_out(asked: QueryDict, creature_id: str, out: list[str]) -> bool:
    was_in = creature_id not in asked.get("was_out", "") and "aimed" not in asked
    return was_in and creature_id in out


def chosen_attacker(
    view: View, asked: QueryDict, fighters: list[Creature], out: list[str]
) -> tuple[Creature | None, str]:
    """It follows the turn, and within a turn stays as chosen. Also, what stands for that turn."""
    by_id, own = {str(each.pk): each for each in fighters}, controlled_creatures(view)
    if view.seat.is_gm:
        own = sorted(own, key=lambda each: str(each.pk) in out)
    usual = by_id.get(view["fight"]["active"], access.on_screen(view.seat, own))
    turn = str(usual.pk) if usual and (view["fight"]["on"] or not view.seat.is_gm) else ""
    chosen = asked.get("attacker")
    if chosen is None or has_dropped_out(asked, chosen, out):
        return usual, turn
    if "aimed" in asked or asked.get("drawn_on", "") == turn:
        # If the GM's choice is gone, nobody takes its place.
        return by_id.get(chosen) or (None if view.seat.is_gm else usual), turn
    return usual, turn


def chosen_targets(
    asked: QueryDict, attacker: Creature, others: list[Creature], out: list[str]
) -> list[Creature] | None:
    """None if no choice holds, and the card must pick."""
    ids = asked.getlist("target")
    is_theirs = asked.get("drawn_for") == str(attacker.pk) and ids != [asked.get("suggested")]
    if not (is_theirs or "aimed" in asked):
        return None
    if "several" in asked and not ids and asked.get("suggested") != "none":
        return []  # Every box was unticked, on the way to another choice.
    holding = {each for each in ids if not has_dropped_out(asked, each, out)}
    targets = [each for each in others if str(each.pk) in holding]
    return (targets if "several" in asked else targets[:1]) or None


def nearest_in_play(
    foes: list[Creature], bearings: Mapping[Creature, Bearing | None], out: list[str]
) -> list[Creature]:
    standing = (each for each in foes if str(each.pk) not in out)
    return sorted(standing, key=lambda each: remoteness(bearings[each]))[:1]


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


def drawing_number(asked: QueryDict, field: str, values: list[str]) -> int:
    """It goes up when the card overrules what is ticked in that field.

    A browser keeps its own tick on an input that was tapped, so the inputs then need new ids.
    """
    former = whole_number(asked.get(f"{field}_drawing", "")) or 0
    return former + (set(asked.getlist(field)) != set(values))
