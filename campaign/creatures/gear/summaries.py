"""An item, as its owner sees it."""

from typing import TypedDict

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.content.rulebook import rulebook
from campaign.creatures.effects.costs import slots_for, why_unpaid
from campaign.creatures.effects.summaries import icon_of, line_of
from campaign.creatures.effects.terms import name_of_type, typed
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets.models import fields_of
from campaign.creatures.sheets.totals import to_hit
from campaign.table.hiding import as_read_by
from campaign.table.view import View
from campaign.table.wording import in_language, signed
from rules.attacks import DEFAULT_DAMAGE
from rules.damage import RANK_SIGNS, Ranked

WORN = (Item.Kind.ARMOUR, Item.Kind.SHIELD)
UNNAMED_KINDS = (Item.Kind.OTHER, Item.Kind.KIT, Item.Kind.SPELL)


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
    is_power: bool
    on_self: bool


class GmItemFields(TypedDict, total=False):
    status: str
    turns: int
    saving: str


class ItemSummary(ItemFields, GmItemFields):
    id: str
    owner: str | None
    equippable: bool
    figure: str
    shows_total: bool
    ranks: dict[str, int]
    on_fire: str
    notes: str
    # For what is used or cast.
    terms: str
    icon: str
    is_spent: bool
    chooses: bool  # Its targets or its slot, in a dialog.


def ranked_types(ranks: dict[str, int]) -> tuple[Ranked, ...]:
    return tuple(
        Ranked(each, ranks[key]) for key, each in rulebook().damage_types.items() if key in ranks
    )


def type_name(ranked: Ranked) -> str:
    sign = RANK_SIGNS[ranked.rank] if rulebook().options.damage_lines else ""
    return f"{in_language(ranked.type.name)}\u00a0{sign}".strip()


def total_to_hit(item: Item) -> int | None:
    """Where it is printed, or the core shows totals."""
    if item.is_weapon and item.creature and rulebook().core.dodges:
        return to_hit(item.creature, item)
    return item.to_hit if item.is_weapon else None


def _chooses(item: Item) -> bool:
    if item.on_self:
        return bool(item.creature and len(slots_for(item.creature, item)) > 1)
    return item.is_power or item.has_area or item.targets > 1


def item_summary(view: View, item: Item) -> ItemSummary:
    book, equippable = rulebook(), item.is_weapon or item.kind in WORN
    types = ranked_types(item.damage_types) if item.is_weapon else ()
    on_fire, rounds = "", item.fire_rounds
    if item.is_on_fire and book.options.statuses:
        on_fire = ngettext("on fire, %d round left", "on fire, %d rounds left", rounds) % rounds
    has_terms = item.is_power or item.is_usable or item.harm or item.cost
    terms = line_of(item, for_gm=view.seat.is_gm) if has_terms else ""
    damage = [item.dice or DEFAULT_DAMAGE] if item.is_weapon and book.core.rolls_damage else []
    damage += map(type_name, types)
    if item.is_weapon and item.extra_dice:
        damage.append(f"+ {typed(item.extra_dice, name_of_type(item.extra_type))}")
    total = total_to_hit(item)
    notes = [
        on_fire,
        str(item.get_kind_display()) if item.kind not in UNNAMED_KINDS else "",
        *damage,
        terms,
        _("metal") if item.metal and item.kind in WORN else "",
        _("destroyed") if item.destroyed else "",
        _("stowed") if not item.equipped and item.creature_id and equippable else "",
    ]
    bonus = signed(item.bonus) if item.bonus and equippable else ""
    return {
        "id": str(item.pk),
        **fields_of(item, ItemFields),
        **(fields_of(item, GmItemFields) if view.seat.is_gm else GmItemFields()),
        "owner": item.stored("creature_id"),
        "equippable": equippable,
        "figure": bonus if total is None else signed(total),
        "shows_total": total is not None,
        "ranks": {each.type.key: each.rank for each in types},
        "on_fire": on_fire,
        "notes": " · ".join(filter(None, as_read_by(view.seat, notes))),  # See `OWN_FIELDS`.
        "terms": capfirst(" · ".join(filter(None, (*damage, terms)))),
        "icon": icon_of(item) if has_terms else "",
        "is_spent": bool(item.cost and item.creature and why_unpaid(item.creature, item)),
        "chooses": _chooses(item),
    }
