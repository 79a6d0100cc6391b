"""Adding items and editing them in place."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.gear import reach
from campaign.creatures.gear.fire import follow_fire
from campaign.creatures.gear.kinds import GM_FIELDS, SAVE, fields_for, folds_for
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.stacks import MAX_QUANTITY, add_stack, twin_of
from campaign.creatures.gear.summaries import WORN
from campaign.creatures.money.coins import MoneyField
from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import ADDED, SkillForm, small_number, tell_edit
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.totals import weapon_values_for
from campaign.creatures.statuses.giving import MAX_MINUTES, status_named
from campaign.creatures.statuses.lifetime import let_go_of
from campaign.table.actions import SEATED, action
from campaign.table.forms import (
    ActionForm,
    DecimalField,
    EditForm,
    RowField,
    field_of,
    whole_number_field,
)
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, refusal_of, stale
from rules import dice
from rules.attacks import DEFAULT_DAMAGE
from rules.messages import RuleError
from rules.packs.base import MAX_TURNS
from rules.packs.items import MAX_DIFFICULTY, MAX_PRICE

USUAL_AREA = 4.5
MAX_METRES = MAX_COUNT = 999
ZERO_IF_EMPTY = ("range", "long_range", "area_size", "targets", "difficulty", "price", "per_turn")
RANKS = {"0": _("Base"), "1": "+", "2": "++"}


def check_formula(text: str) -> None:
    try:
        dice.parse(text)
    except RuleError as error:
        raise ValidationError(str(refusal_of(error)).replace("%", "%%"), params={}) from error


def dice_field() -> forms.Field:
    return formula_field("dice")


def formula_field(name: str, **options: Any) -> forms.Field:
    widget = forms.TextInput({"class": "short", "autocomplete": "off", "autocapitalize": "none"})
    return field_of(Item, name, validators=[check_formula], widget=widget, **options)


def difficulty_field() -> forms.Field:
    return whole_number_field(_("Difficulty, as on a d20"), 0, MAX_DIFFICULTY)


def metres_field(name: str) -> forms.Field:
    return DecimalField(field_of(Item, name).label, 0, MAX_METRES, required=False)


class TypedForm(ActionForm):
    """With one damage type, for whatever is made in a hurry."""

    damage_type = forms.CharField(label=_("Damage type"), max_length=60, required=False)
    rank = forms.TypedChoiceField(
        label=_("Rank"), choices=RANKS, coerce=int, initial=0, required=False
    )

    def dress(self, shown: Mapping[str, Any]) -> None:
        if types := shown["rules"]["types"]:
            self.offer("damage_type", [("", "—"), *types.items()])
            if not shown["rules"]["damage_lines"]:
                del self.fields["rank"]
        else:
            del self.fields["damage_type"], self.fields["rank"]


def _kinds_offered(rules: Mapping[str, Any], own: str = "") -> list[tuple[str, Any]]:
    return [it for it in Item.Kind.choices if it[0] == own or it[0] not in rules["unused_kinds"]]


class NewItemForm(TypedForm):
    field_order = ("name", "kind", "bonus", "quantity")

    # With none, it goes into the party's bag.
    creature = RowField(access.controlled, label=_("Character"), required=False)
    name = field_of(Item, "name")
    kind = field_of(Item, "kind", required=False)
    bonus = small_number(Item, "bonus", required=False)
    quantity = small_number(Item, "quantity", min_value=0, max_value=MAX_QUANTITY, required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        super().dress(shown)
        self.offer("kind", _kinds_offered(shown["rules"]))


class ItemForm(EditForm):
    gm_fields = GM_FIELDS

    item = RowField(reach.editable_items, label=_("Item"))
    name = field_of(Item, "name")
    kind = field_of(Item, "kind")
    quantity = small_number(Item, "quantity", min_value=0, max_value=MAX_QUANTITY)
    bonus = small_number(Item, "bonus")
    # The whole bonus, where the core shows totals. It sets `bonus`, or else the printed total.
    to_hit = whole_number_field(_("To hit"), -99, 99, required=True)
    dice = dice_field()
    adds_ability = field_of(Item, "adds_ability")
    harm = formula_field("harm")
    harm_type = field_of(Item, "harm_type")
    saving = field_of(Item, "saving")
    difficulty = difficulty_field()
    own_difficulty = field_of(Item, "own_difficulty")
    half = field_of(Item, "half")
    ability = field_of(Item, "ability")
    status = field_of(Item, "status")
    turns = small_number(Item, "turns", min_value=0, max_value=MAX_TURNS)
    until = field_of(Item, "until")
    repeats_save = field_of(Item, "repeats_save")
    cost = field_of(Item, "cost")
    cost_amount = small_number(Item, "cost_amount", min_value=1, max_value=MAX_COUNT)
    more_dice = formula_field("more_dice")
    targets = whole_number_field(_("Targets, at most"), 0, MAX_COUNT)
    range = metres_field("range")
    long_range = metres_field("long_range")
    area = field_of(Item, "area")
    area_size = metres_field("area_size")
    on_self = field_of(Item, "on_self")
    temp_hp = formula_field("temp_hp")
    extra_dice = formula_field("extra_dice")
    extra_type = field_of(Item, "extra_type")
    per_turn = whole_number_field(_("Uses in a turn"), 0, MAX_COUNT)
    whole_damage = field_of(Item, "whole_damage")
    minutes = small_number(Item, "minutes", min_value=1, max_value=MAX_MINUTES)
    fire_rounds = small_number(Item, "fire_rounds", min_value=0, max_value=MAX_TURNS)
    price = MoneyField(_("Price"), required=False, validators=[MaxValueValidator(MAX_PRICE)])
    text = field_of(Item, "text")
    equipped = field_of(Item, "equipped")
    metal = field_of(Item, "metal")
    destroyed = field_of(Item, "destroyed")
    innate = field_of(Item, "innate")
    concentration = field_of(Item, "concentration")
    archived = SkillForm.base_fields["archived"]

    def dress(self, shown: Mapping[str, Any]) -> None:
        rules, row, blank = shown["rules"], self.initial, ("", "—")
        kept = fields_for(row, rules, for_gm=shown["gm"])
        self.fields = {name: field for name, field in self.fields.items() if name in kept}
        choices = {
            **dict.fromkeys(("ability", "saving"), rules["abilities"].items()),
            **dict.fromkeys(("harm_type", "extra_type"), rules["types"].items()),
            "status": rules.get("status_choices", ()),
            "cost": [(name, name) for name in row["resources"]],
            "until": Item.Until.choices,
            "area": Item.Area.choices,
        }
        self.offer("kind", _kinds_offered(rules, row["kind"]))
        for name in choices.keys() & self.fields.keys():
            self.offer(name, [blank, *choices[name]])
        if "price" in self.fields:
            self.fields["price"].widget.attrs["class"] = "short"
        if "ability" in self.fields and not row["is_weapon"]:
            self.fields["ability"].label = _("Ability")
        if dice := self.fields.get("dice"):
            dice.label = _("Damage") if row["is_weapon"] else _("Healing")
            if row["is_weapon"] or row["kind"] == Item.Kind.KIT:
                dice.widget.attrs["placeholder"] = DEFAULT_DAMAGE

    def folds(self) -> list[tuple[object, list[forms.BoundField]]]:
        """Its fields, under the title of their fold. The first have none, and stay in sight."""
        folds = folds_for(self.initial)
        folded = {name for names in folds.values() for name in names}
        groups = {"": self.fields.keys() - folded, **folds}
        found = (
            (title, [it for it in self if it.name in names]) for title, names in groups.items()
        )
        return [(title, fields) for title, fields in found if fields]


class RankForm(ActionForm):
    item = RowField(reach.editable_items, label=_("Item"))
    damage_type = forms.CharField(label=_("Damage type"), max_length=60)
    # With none, the item loses that type.
    rank = forms.TypedChoiceField(
        label=_("Rank"), choices=RANKS, coerce=int, empty_value=None, required=False
    )


def check_type(play: Play, damage_type: str, field: str) -> None:
    if damage_type and damage_type not in reach.types_at_hand(play.seat):
        cause = gettext("There is no damage type or status named “%s”.") % damage_type
        raise RefusalError(cause, field=field)


def ranks_of(play: Play, damage_type: str, rank: int) -> dict[str, int]:
    check_type(play, damage_type, "damage_type")
    return {damage_type: rank} if damage_type else {}


@action(NewItemForm, by=SEATED)
def add_item(
    play: Play, *, creature: Creature | None, damage_type: str, rank: int, **values: Any
) -> None:
    values |= {"damage_types": ranks_of(play, damage_type, rank)}
    if values["kind"] in Item.USABLE:
        values["harm_type"] = damage_type
    twin = twin_of(values, creature, Item.Pile.BAG)
    if twin and not values["quantity"]:
        raise stale(gettext("It is already there."))
    had, item = twin and twin.quantity, add_stack(play, values, creature)
    tell_edit(play, creature, item, {"quantity": [had, item.quantity]} if twin else ADDED)


@action(ItemForm, by=SEATED)
def edit_item(play: Play, *, item: Item, **values: Any) -> None:
    if values.get("status"):
        status_named(values["status"])
    if item.destroyed and values.get("destroyed") is False and not play.seat.is_gm:
        play.refuse_or_warn(gettext("Only the GM can mend what is destroyed."))
    secrets = values.keys() & {*GM_FIELDS, *(() if item.is_power else SAVE)}
    if secrets and not play.seat.is_gm:
        raise RefusalError(gettext("Only the GM sets the save of an object."), field=min(secrets))
    gm_alone, values = bool(secrets), _as_stored(play, item, values)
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


def _as_stored(play: Play, item: Item, values: dict[str, Any]) -> dict[str, Any]:
    for name in values.keys() & {"harm_type", "extra_type"}:
        check_type(play, values[name], name)
    values = values | {name: values[name] or 0 for name in values.keys() & ZERO_IF_EMPTY}
    if "to_hit" in values and item.creature:
        values |= weapon_values_for(item.creature, item, values.pop("to_hit"))
    if values.get("area") and not values.get("area_size", item.area_size):
        values["area_size"] = USUAL_AREA
    return values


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
