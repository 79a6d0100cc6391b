"""What each seat sees of a fight. An unseen enemy has no place and no turn on a phone.

Only `fight` depends on hit points. The rest reads `fallen`, which most blows leave as it is.
"""

from collections import defaultdict
from typing import NotRequired, TypedDict

from django.utils.translation import gettext_lazy

from campaign.board import panels as board
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import health_of, health_word
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Face, Named, Summary, face, named, summary
from campaign.people.shared_screen.panels import turn_order
from campaign.story.steps.naming import without_number
from campaign.table.actions import GM, PLAYERS
from campaign.table.panels import gm_tab, panel, stylesheet
from campaign.table.state.remembering import remembered
from campaign.table.view import View, per_audience, section
from combat.fights.flow import may_end, order_for
from combat.fights.groups import copy_number, group_name
from combat.fights.models import Encounter, Fight
from rules.turns import Order


class Position(TypedDict):
    """A creature's place in the order."""

    initiative: int | None
    active: bool
    played: bool
    gone: bool
    # For the GM: whom it would go before, one place up or down. "" is last, and None is no move.
    up: NotRequired[str | None]
    down: NotRequired[str | None]


class Fighter(Summary, Position):
    pass


class Turn(TypedDict, total=False):
    on: bool
    round: int
    active: str
    active_name: str
    next_name: str
    has_foes: bool
    can_delay: bool
    moment: str  # Only for a seat that may end this turn.
    name: str  # This and the next two are the GM's.
    in_sight: bool
    won: bool


class FightView(Turn, total=False):
    order: list[Fighter]
    outside: list[Summary]  # The GM's.


@remembered
def fallen() -> frozenset[Creature]:
    return frozenset(Creature.where(hp=0))


@per_audience
def seen_creatures(view: View) -> dict[str, Creature]:
    """By id: the party, then the others in play. The GM's has all who have a place in the order."""
    placed = _placed() if view.seat.is_gm else ()
    everyone = (*access.party(view.seat), *access.in_play(view.seat), *placed)
    return {str(each.pk): each for each in everyone}


@remembered
def _placed() -> list[Creature]:
    return Creature.among(place.who for place in Fight.current().order.places)


@per_audience
def shown_order(view: View) -> Order:
    return order_for(view.seat)


@per_audience
def positions(view: View) -> dict[str, Position]:
    """By id, in the order of play."""
    order, seen, down = shown_order(view), seen_creatures(view), fallen()
    acting = [who for who in order.acting if seen.get(who) not in down] or [order.active]
    found = {
        place.who: Position(
            initiative=place.initiative,
            active=place.who in acting,
            played=0 < order.round <= place.ended,
            gone=place.gone,
        )
        for place in order.places
        if place.who in seen
    }
    if view.seat.is_gm:
        turns = turns_in_order(view)
        neighbours = [None, *(str(members[0].pk) for members in turns), "", None]
        for number, members in enumerate(turns):
            for each in members:
                found[str(each.pk)] |= {"up": neighbours[number], "down": neighbours[number + 3]}
    return found


@per_audience
def turns_in_order(view: View) -> list[list[Creature]]:
    """Those who are still in the fight, gathered by the turn that they share."""
    seen, turns = seen_creatures(view), defaultdict(list)
    for place in shown_order(view).present:
        if place.who in seen:
            turns[bool(place.group), place.group or place.who].append(seen[place.who])
    return list(turns.values())


def _still_up(members: list[Creature]) -> list[Creature]:
    """Or all of them, once none is."""
    return [each for each in members if each not in fallen()] or members


def _turn_name(view: View, creature: Creature | None) -> str:
    """Its own, or that of its group."""
    members = next((each for each in turns_in_order(view) if creature in each), None)
    return group_name(_still_up(members)) if members else ""


@section("turn", page_only=True)
def turn_section(view: View) -> Turn:
    fight, order, seen = Fight.current(), shown_order(view), seen_creatures(view)
    places, down, active = positions(view), fallen(), seen.get(order.active)
    standing = [seen[who] for who, it in places.items() if not (it["gone"] or seen[who] in down)]
    able = [each for each in standing if not (each.absent or order.is_turn_of(str(each.pk)))]
    waiting = [each for each in able if not places[str(each.pk)]["played"]]
    enemies = [each for each in seen.values() if each.is_enemy]
    shown: Turn = {
        "on": fight.is_on,
        "round": order.round,
        "active": order.active if active else "",
        "active_name": _turn_name(view, active),
        "next_name": _turn_name(view, next(iter(waiting or able), None)),
        "has_foes": any(fight.is_on or each not in down for each in enemies),
        "can_delay": bool(active) and any(not each.hidden for each in waiting),
    }
    if view.seat.is_gm:
        had_foes = any(not seen[who].is_hero for who in places)  # They may have changed sides.
        shown |= {"name": fight.name, "moment": fight.moment}
        shown["in_sight"] = any(not each.hidden for each in enemies)
        shown["won"] = had_foes and not any(each.is_enemy for each in standing)
    elif active and may_end(view.seat, order):
        shown["moment"] = fight.moment_of(order)
    return shown


@section("fight")
def fight_section(view: View) -> FightView:
    cards = {who: summary(view, each) for who, each in seen_creatures(view).items()}
    order: list[Fighter] = [{**cards[who], **place} for who, place in positions(view).items()]
    shown: FightView = {**FightView(order=order), **turn_section(view)}
    if view.seat.is_gm:
        shown["outside"] = [cards[who] for who in _outside(view)]
    return shown


@per_audience
def _outside(view: View) -> list[str]:
    """The ids of those who are not in the fight, with copies beside their original."""
    fighting, by_name = positions(view), defaultdict(list)
    for who, creature in seen_creatures(view).items():
        if who not in fighting:
            by_name[creature.name.rstrip("0123456789 ")].append(who)
    return [who for copies in by_name.values() for who in copies]


@board.acting.listen()
def _for_the_board(view: View) -> list[str]:
    return [who for who, place in positions(view).items() if place["active"]]


@turn_order.listen()
def _for_the_shared_screen(view: View) -> tuple[list[Fighter], str] | None:
    fight = fight_section(view)
    present = [each for each in fight["order"] if not each["gone"]]
    return (present, fight["active"]) if fight["on"] else None


class PhoneFighter(Position, Face):
    fallen: bool
    health_word: str  # Only for the fallen.


class PhoneOrder(TypedDict):
    on: bool
    order: list[PhoneFighter]


@section("turns", page_only=True)
def turns_section(view: View) -> PhoneOrder:
    """A group is one row, and those who have left it have none."""
    seen, down, order = seen_creatures(view), fallen(), list[PhoneFighter]()
    places, turns = positions(view), {it[0]: _still_up(it) for it in turns_in_order(view)}
    for who, place in places.items():
        if seen[who] in turns or not shown_order(view)[who].group:
            members = turns.get(seen[who], [seen[who]])
            first, is_down = members[0], members[0] in down
            word = health_word(health_of(first), is_enemy=not first.in_party) if is_down else ""
            row: PhoneFighter = {
                **place,
                **face(seen[who]),
                "fallen": is_down,
                "health_word": word,
            }
            is_active = any(places[str(each.pk)]["active"] for each in members)
            order.append(row | {"name": group_name(members), "active": is_active})
    return {"on": Fight.current().is_on, "order": order}


class Emblem(Face):
    """One turn, in the strip over the GM's map."""

    label: str
    badge: str
    active: bool
    hidden: bool
    fallen: bool


@section("strip", page_only=True)
def strip_section(view: View) -> list[Emblem]:
    """Foes that are out leave it, and the party's fallen stay."""
    order, strip = shown_order(view), list[Emblem]()
    for members in map(_still_up, turns_in_order(view) if view.seat.is_gm else ()):
        first, is_group = members[0], len(members) > 1
        is_active, is_down = order.is_turn_of(str(first.pk)), first in fallen()
        if is_active or not (first.absent or (is_down and first.is_enemy)):
            emblem: Emblem = {
                **face(first),
                "label": without_number(first.name),
                "badge": f"×\u00a0{len(members)}" if is_group else copy_number(first),
                "active": is_active,
                "hidden": all(each.hidden for each in members),
                "fallen": is_down,
            }
            strip.append(emblem | {"name": group_name(members)})
    return strip


class PreparedEnemy(TypedDict):
    name: str
    lurks: bool


class PreparedFight(Named):
    enemies: list[PreparedEnemy]


@section("encounters")
def encounters_section(view: View) -> list[PreparedFight]:
    return [
        {
            **named(each),
            "enemies": [
                {"name": foe.name, "lurks": str(foe.pk) in each.lurking}
                for foe in Creature.among(each.enemies).where(is_enemy=True)
            ],
        }
        for each in (Encounter.where() if view.seat.is_gm else ())
    ]


gm_tab("combat", gettext_lazy("Combat"), order=10, icon="swords", columns=("fighters", "moves"))
panel("fight", "combat/fight.html", slot="combat", order=10, by=GM, always=True)
panel("order", "combat/order.html", slot="fighters", order=10, by=GM)
panel("encounters", "combat/encounters.html", slot="fighters", order=20, by=GM)
panel("enemies", "combat/enemies.html", slot="fighters", order=30, by=GM)
panel("prepare", "combat/prepare.html", slot="fighters", order=40, by=GM)
panel("my-turn", "combat/my_turn.html", slot="dock", order=20, by=PLAYERS)
panel("my-order", "combat/my_order.html", slot="strip", order=5, by=PLAYERS)
panel("strip", "combat/strip.html", slot="board", order=7, by=GM)
stylesheet("css/fight.css", by=GM)
