"""The attack card: weapon, targets and exact odds, drawn afresh at each choice."""

from dataclasses import replace
from fractions import Fraction
from typing import get_args

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext

from campaign.board.bearings import bearing_of
from campaign.content.rulebook import Rulebook, rulebook
from campaign.creatures.gear.summaries import ranked_types, type_name
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import commanded_creatures, summary
from campaign.creatures.sheets.situations import (
    SITUATION_FIELDS,
    Situation,
    SituationForm,
    switchable,
)
from campaign.creatures.sheets.working import modifier_facts, part_name, roll_facts
from campaign.creatures.statuses.awaiting import why_wait
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.hiding import as_read_by
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.view import View, section
from campaign.table.wording import distance_words, percent
from campaign.world.hazards.places import Bearing
from combat.attacks import choices
from combat.attacks.cards import aim_lines
from combat.attacks.planning import Weapon, plan, weapons_of, why_not
from combat.attacks.ranging import caution, suited_weapon
from combat.attacks.reports import weapon_name
from rules.attacks import Attack, attack_odds
from rules.modifiers import TARGETS_OWN
from rules.packs import Deed


@section("waits")
def waits_section(view: View) -> list[str]:
    """What holds back a player's creatures. Their attack card is fetched again when it changes."""
    if view.seat.is_gm:
        return []
    book = rulebook()
    waits = (why_wait(view.seat, book, each, get_args(Deed)) for each in commanded_creatures(view))
    return list(filter(None, waits))


@fragment("attack", "combat/attack.html", by=SEATED)
def attack_form(view: View, request: HttpRequest) -> Facts:
    asked, book, fight = request.GET, rulebook(), view["fight"]
    fighters, out = commanded_creatures(view), choices.out_of_play(view)
    attacker, turn = choices.chosen_attacker(view, asked, fighters, out)
    choice = {"attackers": [summary(view, each) for each in fighters], "turn": turn}
    choice |= {"out": " ".join(out)}
    if attacker is None:
        return choice
    others = [each for each in access.visible(view.seat) if each != attacker]
    bearings = {each: bearing_of(view.seat.campaign, view.seat, attacker, each) for each in others}
    present = {row["id"] for row in fight["order"] if not row["gone"]}
    # The fallen stay in the row, so that no button slides under a finger.
    foes = [each for each in others if _is_foe(view, attacker, each) and not each.hidden]
    foes = [each for each in foes if str(each.pk) in present] or foes
    picked = choices.chosen_targets(asked, attacker, others, out)
    targets = choices.nearest_in_play(foes, bearings, out) if picked is None else picked
    chosen, weapons = [str(each.pk) for each in targets], weapons_of(attacker)
    farthest = max((bearings[each] for each in targets), key=choices.remoteness, default=None)
    offered = suited_weapon(weapons, farthest) if farthest else weapons[0]
    weapon = choices.chosen_weapon(asked, attacker, weapons) or offered
    situation = _situation(asked)
    plans = [_as_known(view, attacker, each, weapon, situation, bearings[each]) for each in targets]
    parts = modifier_facts(switchable(part for each in plans for part in each.modifiers))
    return {
        **choice,
        "attacker": summary(view, attacker),
        "weapons": [
            _weapon(book, each) for each in weapons if _is_usual(each, weapons) or each == weapon
        ],
        "weapon": weapon.key,
        "offered": offered.key,
        "suggested": next(iter(chosen), "none") if picked is None else "",
        "weapon_drawing": choices.drawing_number(asked, "weapon", [weapon.key]),
        "target_drawing": choices.drawing_number(asked, "target", chosen),
        "foes": [_target(view, each, bearings[each]) for each in foes],
        "bystanders": [_target(view, each, bearings[each]) for each in others if each not in foes],
        "several": "several" in asked,
        "chosen": chosen,
        "previews": [
            _preview(view, each, planned, weapon, bearings[each])
            for each, planned in zip(targets, plans, strict=True)
        ],
        "parts": [{"key": part["key"], "name": part_name(book.naming, part)} for part in parts],
        "obstacle": why_not(view.seat, book, attacker, weapon, targets),
    }


def _is_foe(view: View, attacker: Creature, other: Creature) -> bool:
    """A player turns a thrall against its own kind."""
    return other.is_enemy != (attacker.is_enemy and view.seat.is_gm)


def _target(view: View, creature: Creature, bearing: Bearing | None) -> Facts:
    metres = bearing.metres if bearing else None
    return summary(view, creature) | {"distance": "" if metres is None else distance_words(metres)}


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


def _weapon(book: Rulebook, weapon: Weapon) -> Facts:
    notes = [weapon.dice] if book.core.rolls_damage else []
    notes += map(type_name, ranked_types(book, weapon.ranks))
    return {"key": weapon.key, "name": weapon_name(weapon), "bonus": weapon.bonus, "notes": notes}


def _as_known(
    view: View,
    attacker: Creature,
    target: Creature,
    weapon: Weapon,
    situation: Situation,
    bearing: Bearing | None,
) -> Attack:
    planned = plan(rulebook(), attacker, target, weapon, situation, bearing)
    if view.seat.is_gm:
        return planned
    secret = TARGETS_OWN if target.keeps_defence_secret else ()
    known = tuple(part for part in planned.modifiers if part.source not in secret)
    return replace(planned, modifiers=known, immune_to=frozenset())


def _preview(
    view: View, target: Creature, planned: Attack, weapon: Weapon, bearing: Bearing | None
) -> Facts:
    core = rulebook().core
    facts = rulebook().naming | roll_facts(core, planned.modifiers)
    shown = {
        "target": _target(view, target, bearing),
        "caution": caution(weapon.manner, target.name, bearing),
        # Names lose their hidden parts here, since the fragment leaves markup as it is.
        "working": aim_lines(as_read_by(view.seat, facts)),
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


panel("attack", "combat/slot.html", slot="moves", order=10, by=GM, needs=["rules"])
panel(
    "my-attack",
    "combat/slot.html",
    slot="play",
    order=30,
    by=PLAYERS,
    needs=["playing:outline", "rules", "fight:outline"],
)
panel(
    "trap",
    "combat/trap.html",
    slot="moves",
    order=40,
    by=GM,
    needs=["rules", "party:outline", "enemies:outline"],
)
