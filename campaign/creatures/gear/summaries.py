"""An item, as its owner sees it."""

from typing import TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.content.rulebook import rulebook
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.models import fields_of
from campaign.table.view import View
from campaign.table.wording import in_language, signed
from rules.attacks import DEFAULT_DAMAGE
from rules.damage import RANK_SIGNS, Ranked

WORN = (Item.Kind.ARMOUR, Item.Kind.SHIELD)


class ItemFields(TypedDict):
    name: str
    kind: str
    bonus: int
    quantity: int
    equipped: bool
    metal: bool
    destroyed: bool
    dice: str
    ability: str
    concentration: bool
    minutes: int
    text: str
    pile: str
    fire_rounds: int
    is_weapon: bool
    is_usable: bool
    is_spell: bool


class GmItemFields(TypedDict, total=False):
    status: str
    turns: int
    saving: str


class ItemSummary(ItemFields, GmItemFields):
    id: str
    owner: str | None
    equippable: bool
    figure: str
    ranks: dict[str, int]
    on_fire: str
    notes: str


def ranked_types(ranks: dict[str, int]) -> tuple[Ranked, ...]:
    return tuple(
        Ranked(each, ranks[key]) for key, each in rulebook().damage_types.items() if key in ranks
    )


def type_name(ranked: Ranked) -> str:
    return f"{in_language(ranked.type.name)}\u00a0{RANK_SIGNS[ranked.rank]}".strip()


def item_summary(view: View, item: Item) -> ItemSummary:
    book, equippable = rulebook(), item.is_weapon or item.kind in WORN
    types = ranked_types(item.damage_types) if item.is_weapon else ()
    on_fire, rounds = "", item.fire_rounds
    if item.is_on_fire and book.options.statuses:
        on_fire = ngettext("on fire, %d round left", "on fire, %d rounds left", rounds) % rounds
    notes = [
        on_fire,
        str(item.get_kind_display()) if item.kind not in (Item.Kind.OTHER, Item.Kind.KIT) else "",
        (item.dice or DEFAULT_DAMAGE) if item.is_weapon and book.core.rolls_damage else "",
        *map(type_name, types),
        _("metal") if item.metal and item.kind in WORN else "",
        _("destroyed") if item.destroyed else "",
        _("stowed") if not item.equipped and item.creature_id and equippable else "",
    ]
    return {
        "id": str(item.pk),
        **fields_of(item, ItemFields),
        **(fields_of(item, GmItemFields) if view.seat.is_gm else GmItemFields()),
        "owner": item.stored("creature_id"),
        "equippable": equippable,
        "figure": signed(item.bonus) if item.bonus and equippable else "",
        "ranks": {each.type.key: each.rank for each in types},
        "on_fire": on_fire,
        "notes": " · ".join(filter(None, notes)),
    }
