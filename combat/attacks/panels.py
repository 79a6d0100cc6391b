"""The attack card: weapon, targets and exact odds, drawn afresh at each choice."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import TypedDict

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext

from campaign.board.bearings import bearing_between
from campaign.content.rulebook import rulebook
from campaign.creatures.effects.panels import SlotChoice, slot_choices
from campaign.creatures.gear.summaries import ranked_types, type_name
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import naming
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import Face, commanded_creatures, face, summary
from campaign.creatures.sheets.situations import (
    SITUATION_FIELDS,
    Situation,
    SituationForm,
    switchable,
)
from campaign.creatures.sheets.totals import to_hit
from campaign.creatures.sheets.working import modifier_facts, part_name, roll_facts
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.hiding import as_read_by
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.view import View, per_audience
from campaign.table.wording import distance_words, percent
from campaign.world.hazards.places import Bearing
from combat.attacks import choices
from combat.attacks.cards import aim_lines
from combat.attacks.counting import attacks_left
from combat.attacks.planning import Weapon, caution, plan, weapons_of, why_not
from combat.fights.flow import out_of_turn
from combat.fights.panels import shown_order
from rules.attacks import Attack, attack_odds
from rules.modifiers import TARGETS_OWN, Modifier


class Choice(Face):
    hidden: bool


class Target(Choice):
    distance: str


class Health(TypedDict):
    fallen: bool
    health: str
    health_word: str


@dataclass(frozen=True)
class Surroundings:
    """Whom an attacker may aim at. A blow that fells nobody leaves it as it is."""

    bearings: dict[str, Bearing | None]  # By id, for everyone else that the seat sees.
    foes: list[Creature]  # The fallen stay among them, so that no button moves under a finger.
    bystanders: list[Creature]
    nearest: list[Creature]  # The one foe to suggest, if any is in play.


@fragment("attack", "combat/attack.html", by=SEATED)
def attack_form(view: View, request: HttpRequest) -> Facts:
    asked, out, (fighters, listed) = request.GET, choices.out_of_play(view), _attackers(view)
    attacker, turn = choices.chosen_attacker(view, asked, fighters, out)
    shown = {"attackers": listed, "turn": turn, "out": choices.was_out(view)}
    if attacker is None:
        return shown
    around, who = _surroundings(view, attacker), str(attacker.pk)
    picked = choices.chosen_targets(asked, attacker, around.bearings, out)
    targets = around.nearest if picked is None else picked
    chosen, weapons = {str(each.pk): each for each in targets}, weapons_of(attacker)
    bearings = [around.bearings[each] for each in chosen]
    farthest = max(bearings, key=choices.remoteness, default=None)
    offered = choices.suited_weapon(weapons, farthest) if farthest else weapons[0]
    weapon = choices.chosen_weapon(asked, attacker, weapons) or offered
    situation, previews, parts = _situation(asked), [], list[Modifier]()
    for target, bearing in zip(targets, bearings, strict=True):
        planned = _as_known(view, target, plan(attacker, target, weapon, situation, bearing))
        previews.append(_preview(view, target, planned, weapon, bearing))
        parts += planned.modifiers
    seat, healths = view.seat, _healths(view)
    obstacle = why_not(seat, attacker, weapon, targets)
    foes, bystanders = (
        [{**row, **healths[row["id"]], "ticked": row["id"] in chosen} for row in rows]
        for rows in _target_rows(view, attacker)
    )
    return shown | {
        "attacker": _choice(attacker),
        "attackers": [{**row, "ticked": row["id"] == who} for row in listed],
        "weapons": [
            _weapon(attacker, each)
            for each in weapons
            if _is_usual(each, weapons) or each == weapon
        ],
        "weapon": weapon.key,
        "offered": offered.key,
        "slots": _slots(attacker, weapon, asked.get("slot", "")),
        "suggested": next(iter(chosen), "none") if picked is None else "",
        "foes": foes,
        "bystanders": bystanders,
        "several": "several" in asked,
        "others_chosen": [each["name"] for each in bystanders if each["ticked"]],
        "previews": previews,
        "parts": [
            {"key": part["key"], "name": part_name(naming(), part)}
            for part in modifier_facts(switchable(parts))
        ],
        "obstacle": obstacle,
        "may_react": bool(obstacle) and not why_not(seat, attacker, weapon, targets, reacts=True),
        "left": None if out_of_turn(seat, attacker) else attacks_left(seat, attacker),
        "has_several": attacker.attacks_per_turn > 1,
    }


def _choice(creature: Creature) -> Choice:
    """A player is never offered a hidden creature."""
    return {**face(creature), "hidden": creature.hidden}


@per_audience
def _attackers(view: View) -> tuple[dict[str, Creature], list[Choice]]:
    order = shown_order(view)
    fighters = [
        each for each in commanded_creatures(view) if not each.is_backstage or str(each.pk) in order
    ]
    return {str(each.pk): each for each in fighters}, list(map(_choice, fighters))


@per_audience
def _surroundings(view: View, attacker: Creature) -> Surroundings:
    seat, out = view.seat, choices.out_of_play(view)
    offered = (each for each in access.in_play(seat) if seat.is_gm or not each.is_neutral)
    others = {str(each.pk): each for each in offered if each != attacker}
    bearings = {who: bearing_between(seat, attacker, it) for who, it in others.items()}
    # A player turns a controlled enemy on its own side.
    is_foe = attacker.opposes if seat.is_gm else attrgetter("is_enemy")
    foes = [who for who, each in others.items() if is_foe(each) and not each.hidden]
    present = {place.who for place in shown_order(view).present}
    foes = [who for who in foes if who in present] or foes
    standing = (who for who in foes if who not in out)
    nearest = sorted(standing, key=lambda who: choices.remoteness(bearings[who]))[:1]
    suggested, first = [others[who] for who in nearest], [others.pop(who) for who in foes]
    return Surroundings(bearings, first, list(others.values()), suggested)


@per_audience
def _target_rows(view: View, attacker: Creature) -> tuple[list[Target], list[Target]]:
    """Without their health, so that a blow leaves them as they are."""
    around = _surroundings(view, attacker)

    def target(creature: Creature) -> Target:
        metres = bearing.metres if (bearing := around.bearings[str(creature.pk)]) else None
        return {**_choice(creature), "distance": "" if metres is None else distance_words(metres)}

    return list(map(target, around.foes)), list(map(target, around.bystanders))


@per_audience
def _healths(view: View) -> dict[str, Health]:
    """By id. Most blows leave it the same, and then no attack card is drawn again."""
    return {
        each["id"]: _health(each["fallen"], each["health"], each["health_word"])
        for each in (summary(view, creature) for creature in access.in_play(view.seat))
    }


@cache
def _health(fallen: bool, health: str, word: str) -> Health:
    """Shared, so that hundreds of them compare at once."""
    return Health(fallen=fallen, health=health, health_word=word)


def _situation(asked: QueryDict) -> Situation:
    form = SituationForm(asked)
    form.is_valid()
    given = {name: form.cleaned_data.get(name) for name in SITUATION_FIELDS}
    return Situation(**{name: value for name, value in given.items() if value})


def _is_usual(weapon: Weapon, weapons: list[Weapon]) -> bool:
    """Bare hands and throws are offered only to one who has no weapon of that reach."""
    return bool(weapon.name) or not any(
        each.name and (each.manner == "melee") == (weapon.manner == "melee") for each in weapons
    )


def _weapon(attacker: Creature, weapon: Weapon) -> Facts:
    """Against an armour class, its bonus is the total to hit."""
    core, item = rulebook().core, weapon.item
    notes = [weapon.dice] if core.rolls_damage else []
    notes += map(type_name, ranked_types(weapon.ranks))
    bonus = weapon.bonus
    if item:
        notes += [f"+\u00a0{item.extra_dice}"] if item.extra_dice else []
        notes += [item.cost] if item.cost else []
        if core.dodges or item.to_hit is not None:
            bonus = to_hit(attacker, item)
    return {"key": weapon.key, "name": weapon.label, "bonus": bonus, "notes": notes}


def _slots(attacker: Creature, weapon: Weapon, asked: str) -> list[SlotChoice]:
    """The one that was chosen stays, while enough is left of it."""
    slots = slot_choices(attacker, weapon.item) if weapon.item and weapon.has_a_cost else []
    if any(each["name"] == asked and each["enough"] for each in slots):
        return [each | {"chosen": each["name"] == asked} for each in slots]
    return slots


def _as_known(view: View, target: Creature, planned: Attack) -> Attack:
    if view.seat.is_gm:
        return planned
    secret = TARGETS_OWN if target.keeps_defence_secret else ()
    known = tuple(part for part in planned.modifiers if part.source not in secret)
    return replace(planned, modifiers=known, immune_to=frozenset())


def _preview(
    view: View, target: Creature, planned: Attack, weapon: Weapon, bearing: Bearing | None
) -> Facts:
    core = rulebook().core
    shown = {
        "target": {"name": target.name, **_healths(view)[str(target.pk)]},
        "caution": caution(weapon.manner, weapon.range, target.name, bearing),
        # Names lose their hidden parts here, since the fragment leaves markup as it is.
        "working": aim_lines(as_read_by(view.seat, roll_facts(core, planned.modifiers))),
    }
    if target.keeps_defence_secret and not view.seat.is_gm:
        return shown
    words = {
        "hit": gettext("hit"),
        "partial": gettext("half damage"),
        "parry": gettext("parry"),
        "miss": gettext("riposte") if core.ripostes and planned.draws_riposte else gettext("miss"),
    }
    odds, start = [], Fraction()
    for outcome, chance in attack_odds(core, planned).items():
        bar = {"x": f"{float(start) * 100:.2f}", "width": f"{float(chance) * 100:.2f}"}
        odds.append({"outcome": outcome, "word": words[outcome], "chance": percent(chance), **bar})
        start += chance
    return {**shown, "odds": odds}


panel("attack", "combat/slot.html", slot="moves", order=10, by=GM, always=True)
panel("my-attack", "combat/slot.html", slot="moves", order=30, by=PLAYERS)
panel("trap", "combat/trap.html", slot="moves", order=40, by=GM)
