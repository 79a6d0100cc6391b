"""Editing a sheet in place. Edits are quiet entries, read by the holder and the GM."""

from typing import Any

from django import forms
from django.apps import apps
from django.core.exceptions import FieldDoesNotExist
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters import access
from campaign.characters.abilities import ABILITIES, ABILITY_CHOICES
from campaign.characters.health import MAX_HP
from campaign.characters.models import Creature, Item, Skill
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, bold, phrase, presents
from campaign.table.forms import ActionForm, EditForm, RowField, field_of
from campaign.table.models import Facts, GameRow
from campaign.table.play import GM_ALONE, Play, gm_and
from campaign.table.refusals import RefusalError, stale
from rules.checks import ABILITY_RANGE

MAX_ROWS_PER_SHEET = 100
LONGEST_VALUE_SHOWN = 80


def small_number(model: type[GameRow], name: str, **options: Any) -> forms.Field:
    return field_of(model, name, **{"min_value": -99, "max_value": 99, **options})


def notes_field(name: str, rows: int) -> forms.Field:
    field = field_of(Creature, name, widget=forms.Textarea({"rows": rows}))
    del field.widget.attrs["maxlength"]  # The browser would cut a long paste without a word.
    return field


class SheetForm(EditForm):
    gm_fields = ("defence_hidden", "gm_notes")

    creature = RowField(access.controlled, label=_("Character"))
    name = field_of(Creature, "name")
    concept = field_of(Creature, "concept")
    strength = small_number(Creature, "strength")
    agility = small_number(Creature, "agility")
    constitution = small_number(Creature, "constitution")
    intelligence = small_number(Creature, "intelligence")
    willpower = small_number(Creature, "willpower")
    charisma = small_number(Creature, "charisma")
    hp_max = small_number(Creature, "hp_max", min_value=1, max_value=MAX_HP)
    own_defence = small_number(Creature, "own_defence", min_value=0)
    speed = small_number(Creature, "speed", min_value=0, max_value=999)
    notes = notes_field("notes", rows=4)
    defence_hidden = field_of(Creature, "defence_hidden")
    gm_notes = notes_field("gm_notes", rows=3)
    # The notes that this edit started from: two people may be writing in them.
    was = forms.CharField(required=False, widget=forms.HiddenInput)
    anyway = forms.BooleanField(required=False, widget=forms.HiddenInput)


class NewSkillForm(ActionForm):
    creature = RowField(access.controlled, label=_("Character"))
    name = field_of(Skill, "name")
    ability = forms.ChoiceField(label=_("Ability"), choices=ABILITY_CHOICES)
    bonus = small_number(Skill, "bonus", required=False)


class SkillForm(EditForm):
    skill = RowField(access.owned(Skill), label=_("Skill"))
    name = field_of(Skill, "name")
    ability = NewSkillForm.base_fields["ability"]
    bonus = small_number(Skill, "bonus")
    archived = forms.BooleanField(label=_("Remove"), required=False, widget=forms.HiddenInput)


class NewItemForm(ActionForm):
    creature = RowField(access.controlled, label=_("Character"))
    name = field_of(Item, "name")
    kind = field_of(Item, "kind", required=False)
    bonus = small_number(Item, "bonus", required=False)
    quantity = small_number(Item, "quantity", min_value=0, max_value=99_999, required=False)


class ItemForm(EditForm):
    item = RowField(access.owned(Item), label=_("Item"))
    name = field_of(Item, "name")
    kind = field_of(Item, "kind")
    bonus = small_number(Item, "bonus")
    quantity = small_number(Item, "quantity", min_value=0, max_value=99_999)
    equipped = field_of(Item, "equipped")
    metal = field_of(Item, "metal")
    archived = SkillForm.base_fields["archived"]


@action(SheetForm, by=SEATED)
def edit_sheet(
    play: Play, *, creature: Creature, was: str | None = None, anyway: bool = False, **values: Any
) -> None:
    for name in values.keys() & {"notes", "gm_notes"}:
        if was is not None and not anyway and was.split() != getattr(creature, name).split():
            cause = gettext("Someone else has changed these notes. They now read: %s")
            raise stale(cause % getattr(creature, name), retry=gettext("Replace them"))
    low, high = ABILITY_RANGE
    if any(not low <= values.get(ability.field, 0) <= high for ability in ABILITIES.values()):
        play.object(gettext("By the rules, an ability goes from −2 to +5."))
    for_gm = {name: values.pop(name) for name in SheetForm.gm_fields if name in values}
    tell_edit(play, creature, creature, play.change(creature, **values))
    tell_edit(play, creature, creature, play.change(creature, **for_gm), gm_alone=True)


@action(NewSkillForm, by=SEATED)
def add_skill(play: Play, *, creature: Creature, **values: Any) -> None:
    _add(play, creature, Skill, len(creature.known_skills), values)


@action(SkillForm, by=SEATED)
def edit_skill(play: Play, *, skill: Skill, **values: Any) -> None:
    tell_edit(play, skill.creature, skill, play.change(skill, **values))


@action(NewItemForm, by=SEATED)
def add_item(play: Play, *, creature: Creature, **values: Any) -> None:
    _add(play, creature, Item, len(creature.gear), values)


@action(ItemForm, by=SEATED)
def edit_item(play: Play, *, item: Item, **values: Any) -> None:
    tell_edit(play, item.creature, item, play.change(item, **values))


def _add(play: Play, creature: Creature, model: type[GameRow], count: int, values: Facts) -> None:
    if count >= MAX_ROWS_PER_SHEET:
        raise RefusalError(gettext("A sheet holds at most %d of these.") % MAX_ROWS_PER_SHEET)
    row = play.create(model, creature=creature, **values)
    tell_edit(play, creature, row, {"archived": [True, False]})


def tell_edit(
    play: Play, creature: Creature, row: GameRow, moved: Facts, *, gm_alone: bool = False
) -> None:
    if not moved:
        return
    facts = {
        "by": access.speaker(play.seat),
        "who": creature.name,
        "model": row._meta.label_lower,
        "row": "" if row is creature else str(row),
        "fields": {
            field: None if field == "portrait" or len(str(pair)) > LONGEST_VALUE_SHOWN else pair
            for field, pair in moved.items()
        },
    }
    play.tell("edit", GM_ALONE if gm_alone else gm_and(creature.holder), facts, quiet=True)


@presents("edit")
def edit_card(facts: Facts) -> Card:
    sentence = gettext("Sheet of %(who)s, edited by %(by)s")
    title = phrase(sentence, who=bold(facts["who"]), by=facts["by"] or gettext("the GM"))
    lines = [_edit_line(facts["model"], field, pair) for field, pair in facts["fields"].items()]
    return Card(
        title, working=[f"{facts['row']} · {line}" if facts["row"] else line for line in lines]
    )


def _edit_line(model: str, name: str, pair: list[Any] | None) -> str:
    if name == "archived":
        return gettext("removed") if pair and pair[1] else gettext("added")
    try:
        field: Any = apps.get_model(model)._meta.get_field(name)
    except (LookupError, FieldDoesNotExist):
        return name  # The entry outlived its column.
    if pair is None:
        return str(field.verbose_name)
    words: dict[Any, Any] = {"": "—", **dict(field.choices or ())}
    if name == "ability":
        words |= ABILITY_CHOICES
    before, after = (
        (gettext("yes") if value else gettext("no"))
        if isinstance(value, bool)
        else words.get(value, value)
        for value in pair
    )
    line = gettext("%(who)s: %(before)s → %(after)s")
    return line % {"who": field.verbose_name, "before": before, "after": after}
