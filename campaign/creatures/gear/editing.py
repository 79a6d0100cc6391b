"""Adding items and editing them in place."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.gear import reach
from campaign.creatures.gear.fire import follow_fire
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.summaries import WORN, GmItemFields
from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import ADDED, SkillForm, small_number, tell_edit
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.giving import MAX_MINUTES, status_named
from campaign.creatures.statuses.lifetime import let_go_of
from campaign.table.actions import SEATED, action
from campaign.table.forms import ActionForm, EditForm, RowField, field_of
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, refusal_of, stale
from rules import dice
from rules.attacks import DEFAULT_DAMAGE
from rules.messages import RuleError
from rules.packs.base import MAX_TURNS

MAX_QUANTITY = 99_999
RANKS = {"0": _("Base"), "1": "+", "2": "++"}
ALWAYS = ("name", "kind", "quantity", "text")
WEAPON = ("bonus", "dice", "ability", "equipped", "destroyed", "status", "turns", "saving")
SHOWN_FOR = {
    "melee": WEAPON,
    "ranged": WEAPON,
    "armour": ("bonus", "equipped", "metal", "destroyed"),
    "shield": ("bonus", "equipped", "destroyed"),
    "kit": ("dice",),
    "light": ("minutes",),
    "consumable": ("dice", "status", "turns", "saving"),
    "attack_spell": ("bonus", "dice", "ability", "concentration", "status", "turns", "saving"),
    "spell": ("dice", "concentration", "status", "turns", "saving"),
}


def check_formula(text: str) -> None:
    try:
        dice.parse(text)
    except RuleError as error:
        raise ValidationError(str(refusal_of(error)).replace("%", "%%"), params={}) from error


def dice_field() -> forms.Field:
    return field_of(Item, "dice", validators=[check_formula])


class TypedForm(ActionForm):
    """With one damage type, for whatever is made in a hurry."""

    damage_type = forms.CharField(label=_("Damage type"), max_length=60, required=False)
    rank = forms.TypedChoiceField(
        label=_("Rank"), choices=RANKS, coerce=int, initial=0, required=False
    )

    def dress(self, shown: Mapping[str, Any]) -> None:
        if types := shown["rules"]["types"]:
            self.offer("damage_type", [("", "—"), *types.items()])
        else:
            del self.fields["damage_type"], self.fields["rank"]


class NewItemForm(TypedForm):
    field_order = ("name", "kind", "bonus", "quantity")

    # With none, it goes into the party's bag.
    creature = RowField(access.controlled, label=_("Character"), required=False)
    name = field_of(Item, "name")
    kind = field_of(Item, "kind", required=False)
    bonus = small_number(Item, "bonus", required=False)
    quantity = small_number(Item, "quantity", min_value=0, max_value=MAX_QUANTITY, required=False)


class ItemForm(EditForm):
    gm_fields = tuple(GmItemFields.__annotations__)

    item = RowField(reach.editable_items, label=_("Item"))
    name = field_of(Item, "name")
    kind = field_of(Item, "kind")
    quantity = small_number(Item, "quantity", min_value=0, max_value=MAX_QUANTITY)
    bonus = small_number(Item, "bonus")
    dice = dice_field()
    ability = field_of(Item, "ability")
    status = field_of(Item, "status")
    turns = small_number(Item, "turns", min_value=0, max_value=MAX_TURNS)
    saving = field_of(Item, "saving")
    minutes = small_number(Item, "minutes", min_value=1, max_value=MAX_MINUTES)
    fire_rounds = small_number(Item, "fire_rounds", min_value=0, max_value=MAX_TURNS)
    text = field_of(Item, "text")
    equipped = field_of(Item, "equipped")
    metal = field_of(Item, "metal")
    destroyed = field_of(Item, "destroyed")
    concentration = field_of(Item, "concentration")
    archived = SkillForm.base_fields["archived"]

    def dress(self, shown: Mapping[str, Any]) -> None:
        rules, row = shown["rules"], self.initial
        abilities = [("", "—"), *rules["abilities"].items()]
        self.offer("ability", abilities)
        self.fields["dice"].label = _("Damage") if row["is_weapon"] else _("Healing")
        self.fields["dice"].widget.attrs["class"] = "short"
        if row["is_weapon"] or row["kind"] == Item.Kind.KIT:
            self.fields["dice"].widget.attrs["placeholder"] = DEFAULT_DAMAGE
        kept = {*ALWAYS, *SHOWN_FOR.get(row["kind"], ()), *(["destroyed"] * row["destroyed"])}
        if row["is_weapon"] and not rules["rolls_damage"]:
            kept.remove("dice")
        if not rules["hazards"]:
            kept.discard("minutes")
        if rules["statuses"] and not (row["is_spell"] or row["destroyed"]):
            kept.add("fire_rounds")
        if rules.get("status_choices"):
            self.offer("status", [("", "—"), *rules["status_choices"]])
            self.offer("saving", abilities)
        else:
            kept -= set(self.gm_fields)
        self.fields = {name: field for name, field in self.fields.items() if name in kept}


class RankForm(ActionForm):
    item = RowField(reach.editable_items, label=_("Item"))
    damage_type = forms.CharField(label=_("Damage type"), max_length=60)
    # With none, the item loses that type.
    rank = forms.TypedChoiceField(
        label=_("Rank"), choices=RANKS, coerce=int, empty_value=None, required=False
    )


def ranks_of(play: Play, damage_type: str, rank: int) -> dict[str, int]:
    if damage_type and damage_type not in reach.types_at_hand(play.seat):
        cause = gettext("There is no damage type or status named “%s”.") % damage_type
        raise RefusalError(cause, field="damage_type")
    return {damage_type: rank} if damage_type else {}


@action(NewItemForm, by=SEATED)
def add_item(
    play: Play, *, creature: Creature | None, damage_type: str, rank: int, **values: Any
) -> None:
    reach.check_room_for_an_item(creature)
    values |= {"damage_types": ranks_of(play, damage_type, rank)}
    item = play.create(Item, creature=creature, pile="" if creature else Item.Pile.BAG, **values)
    tell_edit(play, creature, item, ADDED)


@action(ItemForm, by=SEATED)
def edit_item(play: Play, *, item: Item, **values: Any) -> None:
    if values.get("status"):
        status_named(values["status"])
    if item.destroyed and values.get("destroyed") is False and not play.seat.is_gm:
        play.refuse_or_warn(gettext("Only the GM can mend what is destroyed."))
    gm_alone = bool(values.keys() & ItemForm.gm_fields)
    moved = play.change(item, **_as_meant(play, item, values))
    tell_edit(play, item.creature, item, moved, gm_alone=gm_alone)
    if "equipped" in moved and item.creature:
        reach.check_free_hands(play, item.creature)
        if item.equipped and item.kind in WORN:
            _stow_the_former(play, item.creature, item)
    if "fire_rounds" in moved and not all(moved["fire_rounds"]):  # From none, or to none.
        follow_fire(play, item)
    if item.archived or not item.is_held_spell:
        let_go_of(play, item)


def _as_meant(play: Play, item: Item, values: dict[str, Any]) -> dict[str, Any]:
    """Played again on a stack of another size, an edit adds or takes as many as it first did."""
    if not ("quantity" in values or values.get("archived")):
        return values
    more = item.quantity - play.pinned(f"had {item.pk}", item.quantity)
    if values.get("archived"):
        return values | {"archived": False, "quantity": more} if more > 0 else values
    if values["quantity"] + more < 0:
        raise stale(gettext("Only %d left.") % item.quantity, field="quantity")
    return values | {"quantity": values["quantity"] + more}


def _stow_the_former(play: Play, wearer: Creature, item: Item) -> None:
    """One armour and one shield at a time."""
    for other in wearer.gear:
        if other.kind == item.kind and other != item:
            tell_edit(play, wearer, other, play.change(other, equipped=False))


@action(RankForm, by=SEATED)
def set_damage_type(play: Play, *, item: Item, damage_type: str, rank: int | None) -> None:
    ranks = item.damage_types | ranks_of(play, damage_type, rank or 0)
    if rank is None:
        del ranks[damage_type]
    tell_edit(play, item.creature, item, play.change(item, damage_types=ranks))
