"""The fields that each kind of item uses, which keeps its form short."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

GM_FIELDS = ("status", "turns", "until", "repeats_save", "price", "innate")
SAVE = ("saving", "difficulty", "own_difficulty", "half")

ALWAYS = ("name", "kind", "quantity", "text", "price")
STATUS = ("status", "turns", "until", "repeats_save")
RIDER = ("harm", "harm_type", *SAVE, *STATUS)
COST = ("cost", "cost_amount")
EXTRA = ("extra_dice", "extra_type")
AIM = ("targets", "on_self", "area", "area_size", "range")
ATTACK = ("bonus", "to_hit", "dice", "ability", "whole_damage", "range", *EXTRA, *RIDER, *COST)
WEAPON = (*ATTACK, "equipped", "destroyed", "innate", "per_turn")
EFFECT = ("dice", "adds_ability", "ability", "temp_hp", *RIDER, *EXTRA, *AIM)
POWER = (*COST, "more_dice", "concentration")
SHOWN_FOR = {
    "melee": WEAPON,
    "ranged": (*WEAPON, "long_range"),
    "armour": ("bonus", "equipped", "metal", "destroyed"),
    "shield": ("bonus", "equipped", "destroyed"),
    "kit": ("dice",),
    "light": ("minutes",),
    "consumable": EFFECT,
    "attack_spell": (*ATTACK, *POWER),
    "spell": (*EFFECT, *POWER),
    "feature": (*EFFECT, *POWER),
}
# Each of these means nothing until the others have a value.
NEEDS = {
    "harm_type": ("harm",),
    "extra_type": ("extra_dice",),
    "difficulty": ("saving",),
    "own_difficulty": ("saving",),
    "half": ("saving", "harm"),
    "turns": ("status",),
    "until": ("status",),
    "repeats_save": ("status", "saving"),
    "area_size": ("area",),
    "long_range": ("range",),
    "adds_ability": ("dice",),
    "cost_amount": ("cost",),
    "more_dice": ("cost",),
}


def fields_for(row: Mapping[str, Any], rules: Mapping[str, Any], *, for_gm: bool) -> set[str]:
    """Those of an item's form, at this table and with the values that it has now."""
    kept = {*ALWAYS, *SHOWN_FOR.get(row["kind"], ()), *(["destroyed"] * row["destroyed"])}
    kept -= {name for name, needed in NEEDS.items() if not all(row[each] for each in needed)}
    is_weapon, is_power = row["is_weapon"], row["is_power"]
    unused = {
        "quantity": is_power and row["quantity"] == 1,
        "price": is_power or row["innate"] or not row["has_money"],
        "bonus": row["to_hit"] is not None,
        "to_hit": row["to_hit"] is None,
        "dice": is_weapon and not rules["rolls_damage"],
        "whole_damage": not rules["rolls_damage"],
        "ability": not (is_weapon or row["own_difficulty"] or row["adds_ability"]),
        "difficulty": row["own_difficulty"],
        "per_turn": not (for_gm and (row["innate"] or row["per_turn"])),
        "cost": not row["resources"],
        "minutes": not rules["hazards"],
        **dict.fromkeys(("harm_type", "extra_type"), not rules["types"]),
        **dict.fromkeys(STATUS, not rules.get("status_choices")),
    }
    kept -= {name for name, is_unused in unused.items() if is_unused}
    if not (for_gm or is_power):
        kept -= set(SAVE)
    if rules["statuses"] and not (is_power or row["destroyed"]):
        kept.add("fire_rounds")
    return kept


def folds_for(row: Mapping[str, Any]) -> dict[str, set[str]]:
    """The fields that are folded away, by title."""
    if row["is_weapon"]:
        more = {"whole_damage", "range", "long_range", "innate", "per_turn", *EXTRA}
        return {_("On a hit"): set(RIDER), _("Range and further damage"): more}
    return {_("Targets and area"): set(AIM), _("More effects"): {"temp_hp", *EXTRA}}
