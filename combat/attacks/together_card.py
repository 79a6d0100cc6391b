"""The card of a group's turn: one line for each attack, which the GM may change, and one button.

It sends back each line with what it had `proposed` there, to tell the GM's choices from its own.
What nobody chose follows the game. A chosen target stays until it falls or the turn ends.
"""

from collections import Counter
from typing import NamedTuple, TypedDict

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext

from campaign.board.bearings import bearing_between
from campaign.content.rulebook import rulebook
from campaign.creatures.effects.costs import why_unpaid
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Face, face
from campaign.creatures.statuses.conditions import is_standing
from campaign.table.actions import GM
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.view import View, per_audience, section
from campaign.table.wording import distance_words, percent
from combat.attacks.planning import caution
from combat.attacks.proposing import (
    Proposal,
    holds_back,
    opponents,
    proposals,
    turned_on,
    usable_weapons,
    worth,
)
from combat.attacks.together import MOST_LINES, NOBODY, attacks_to_make
from combat.fights.groups import copy_number, group_name
from combat.fights.models import Fight

MOST_SHOWN = 20  # The lines are in the card's address, which must stay short.
ID_START = 8
CHOSEN, CHOSEN_FALLEN = "chosen", "fallen"


class Asked(NamedTuple):
    target: str = ""
    weapon: str = ""
    proposed: str = ""


class Option(TypedDict):
    id: str
    name: str


class Power(Option):
    user: str
    who: str  # Its user's name, where there are several.


class LineShown(TypedDict, total=False):
    key: str
    attacker: Face
    number: str
    hidden: bool
    target: Face | None
    targets: list[Option]
    weapon: str
    weapons: list[Option]
    proposed: str
    distance: str
    caution: str
    chance: str
    idle: str  # Why it makes no attack.


@section("throws_together", page_only=True)
def has_the_card(view: View) -> bool:
    """Without shared turns, one who has a single attack has only the attack card."""
    acting = Creature.among(Fight.current().order.acting) if view.seat.is_gm else []
    is_for_all = rulebook().options.grouped_turns or len(acting) > 1
    return any(not it.in_party and (is_for_all or it.attacks_per_turn > 1) for it in acting)


@per_audience
def _proposed(view: View) -> list[tuple[Creature, Proposal | None]]:
    """One for each attack that is left."""
    able = attacks_to_make(view.seat)
    return [
        (attacker, own[number] if number < len(own) else None)
        for (attacker, count), own in zip(able, proposals(view.seat, able), strict=True)
        for number in range(count)
    ]


@per_audience
def _powers(view: View) -> list[Power]:
    """The breaths, spells and other features that they could use in place of an attack."""
    able = [creature for creature, _count in attacks_to_make(view.seat)]
    return [
        {
            "id": str(item.pk),
            "name": item.name,
            "user": str(each.pk),
            "who": each.name if able[1:] else "",
        }
        for each in able
        for item in each.gear
        if item.is_power and item.is_usable and not why_unpaid(each, item)
    ]


@fragment("together", "combat/together.html", by=GM)
def together_card(view: View, request: HttpRequest) -> Facts:
    fight = Fight.current()
    if not has_the_card(view):
        return {}
    asked = _asked(request.GET) if request.GET.get("drawn_on") == fight.moment else {}
    proposed, numbers, lines = _proposed(view), Counter[Creature](), list[LineShown]()
    for attacker, proposal in proposed[:MOST_SHOWN]:
        numbers[attacker] += 1
        key = f"{attacker.pk}-{numbers[attacker]}"
        lines.append({**_line(view, attacker, proposal, asked.get(key, Asked())), "key": key})
    others = sum(proposal is not None for _attacker, proposal in proposed[MOST_SHOWN:])
    standing = list(filter(is_standing, Creature.among(fight.order.acting)))
    return {
        "moment": fight.moment,
        "name": group_name(standing) if standing else "",
        "lines": lines,
        "others": others,
        "powers": _powers(view),
        "count": min(MOST_LINES, others + sum(line["target"] is not None for line in lines)),
    }


def _asked(query: QueryDict) -> dict[str, Asked]:
    numbers, lines = Counter[str](), {}
    columns = (query.getlist(name) for name in ("attackers", "targets", "weapons", "proposed"))
    for attacker, *choices in zip(*columns, strict=False):
        numbers[attacker] += 1
        lines[f"{attacker}-{numbers[attacker]}"] = Asked(*choices)
    return lines


def _line(view: View, attacker: Creature, proposal: Proposal | None, asked: Asked) -> LineShown:
    targets = {str(each.pk): each for each in opponents(attacker)}
    former_target, _dot, former_weapon = asked.proposed.partition(".")
    target_mark = str(proposal.target.pk)[:ID_START] if proposal else NOBODY
    chosen, offered = targets.get(asked.target), proposal.weapon if proposal else None
    has_since_fallen = chosen and former_target == CHOSEN and not is_standing(chosen)
    if asked.target == NOBODY != former_target:
        proposal, target_mark = None, CHOSEN
    elif chosen and asked.target[:ID_START] != former_target and not has_since_fallen:
        proposal = turned_on(view.seat, attacker, offered, Counter(), [chosen])
        target_mark = CHOSEN if is_standing(chosen) else CHOSEN_FALLEN
    weapons = usable_weapons(attacker)
    weapon = proposal.weapon if proposal else weapons[0]
    weapon_mark = weapon.key[:ID_START]
    if asked.weapon[:ID_START] != former_weapon:
        for each in weapons:
            if each.key == asked.weapon:
                weapon, weapon_mark = each, CHOSEN
    line: LineShown = {
        "attacker": face(attacker),
        "number": copy_number(attacker),
        "hidden": attacker.hidden,
        "target": face(proposal.target) if proposal else None,
        "targets": [{"id": who, "name": _target_name(each)} for who, each in targets.items()],
        "weapon": weapon.key,
        "weapons": [{"id": each.key, "name": each.label} for each in weapons],
        "proposed": f"{target_mark}.{weapon_mark}",
    }
    if proposal is None:
        return line | {"idle": "" if target_mark == CHOSEN else _why_idle(attacker)}
    return {**line, **_prospects(view, proposal._replace(weapon=weapon))}


def _target_name(target: Creature) -> str:
    return target.name if is_standing(target) else f"{target.name} · {gettext('down')}"


def _why_idle(attacker: Creature) -> str:
    if holds_back(attacker):
        return gettext("stays hidden") if attacker.hidden else gettext("under a charm")
    return gettext("nobody within reach")


def _prospects(view: View, proposal: Proposal) -> LineShown:
    attacker, target, weapon = proposal
    bearing = bearing_between(view.seat, attacker, target)
    is_far = bearing and not bearing.adjacent
    return {
        "distance": distance_words(bearing.metres or 0) if bearing and is_far else "",
        "caution": caution(weapon.manner, weapon.range, target.name, bearing),
        "chance": percent(worth(attacker, weapon, target, bearing).lands),
    }


panel("together", "combat/together_slot.html", slot="alerts", order=50, by=GM)
