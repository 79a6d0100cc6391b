"""Editing a sheet in place. Edits are quiet entries, read by the holder and the GM."""

from collections.abc import Mapping
from typing import Any, Unpack

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.rows import ABILITY_LABELS
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import naming
from campaign.creatures.sheets.health import MAX_HP
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature, Skill
from campaign.creatures.sheets.skills import skill_total
from campaign.creatures.sheets.totals import armour_class, own_defence_for
from campaign.creatures.statuses.lifetime import stop_concentrating
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import Card, entry_kind
from campaign.table.edits import Edit, edit_facts, edit_lines
from campaign.table.forms import (
    ActionForm,
    DecimalField,
    EditForm,
    RowField,
    field_of,
    whole_number_field,
)
from campaign.table.models import CREATED, GameRow, Moved
from campaign.table.play import GM_ALONE, Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.wording import bold, in_each_language, number, phrase, signed
from rules.growth import MAX_LEVEL
from rules.packs.sheets import MAX_ATTACKS, MAX_EXPERIENCE, MAX_ROWS_PER_SHEET

ADDED = {"archived": CREATED}


def small_number(model: type[GameRow], name: str, **options: Any) -> forms.Field:
    return field_of(model, name, **{"min_value": -99, "max_value": 99, **options})


def notes_field(name: str, rows: int) -> forms.Field:
    field = field_of(Creature, name, widget=forms.Textarea({"rows": rows}))
    del field.widget.attrs["maxlength"]  # The browser would silently cut a long paste.
    return field


class SheetForm(EditForm):
    gm_fields = ("gm_notes", "defence_hidden", "boss", "psychic", "dead", "clothes")
    # These are drawn in a dialog of their own.
    further_fields = ("level", "experience", "temp_hp", "attacks_per_turn", "description")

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
    own_defence = small_number(Creature, "own_defence")  # Below 0, it takes from what is worn.
    # In its place, on a core that has one.
    armour_class = whole_number_field(_("Armour class"), 0, 99, required=True)
    speed = DecimalField(_("Speed (m)"), 0, 999, localize=True)
    sense = field_of(Creature, "sense")
    darkvision = small_number(Creature, "darkvision", min_value=0, max_value=999)
    clothes = small_number(Creature, "clothes", min_value=0, max_value=4, widget=forms.HiddenInput)
    blindsight = field_of(Creature, "blindsight")
    level = small_number(Creature, "level", min_value=0, max_value=MAX_LEVEL)
    experience = small_number(Creature, "experience", min_value=0, max_value=MAX_EXPERIENCE)
    temp_hp = small_number(Creature, "temp_hp", min_value=0, max_value=MAX_HP)
    attacks_per_turn = small_number(
        Creature, "attacks_per_turn", min_value=1, max_value=MAX_ATTACKS
    )
    description = field_of(Creature, "description")
    notes = notes_field("notes", rows=4)
    gm_notes = notes_field("gm_notes", rows=3)
    defence_hidden = field_of(Creature, "defence_hidden")
    boss = field_of(Creature, "boss")
    psychic = field_of(Creature, "psychic")
    dead = field_of(Creature, "dead")
    # The notes that this edit started from: two people may be writing in them.
    was = forms.CharField(required=False, widget=forms.HiddenInput)
    anyway = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def dress(self, shown: Mapping[str, Any]) -> None:
        for key, label in shown["rules"]["abilities"].items():
            self.fields[ABILITY_FIELDS[key]].label = label
        del self.fields["armour_class" if self.initial["armour_class"] is None else "own_defence"]
        if not shown["rules"]["hazards"]:
            del self.fields["darkvision"], self.fields["blindsight"]
        if self.initial.get("true_name"):
            self.fields["name"].label = _("Alias")
        if shown["gm"] and self.initial["in_party"]:
            del self.fields["defence_hidden"], self.fields["boss"]


class ImmunityForm(ActionForm):
    creature = RowField(access.visible, label=_("Character"))
    # Each is "type-KEY" or "status-KEY".
    add = forms.CharField(label=_("Immunities"), max_length=70, required=False)
    remove = forms.CharField(label=_("Remove"), max_length=70, required=False)


class NewSkillForm(ActionForm):
    creature = RowField(access.controlled, label=_("Character"))
    name = field_of(Skill, "name")
    ability = forms.ChoiceField(label=_("Ability"), choices=ABILITY_LABELS)
    bonus = small_number(Skill, "bonus", required=False, initial=None)  # 1, or 0 if it is trained.
    total = whole_number_field(_("Total"), -99, 99)  # With its ability. It sets the bonus.
    trained = field_of(Skill, "trained")

    def dress(self, shown: Mapping[str, Any]) -> None:
        self.offer("ability", shown["rules"]["abilities"].items())
        if shown["has_levels"]:
            self.initial = self.initial or {"trained": True}
        else:
            self.initial = self.initial or {"bonus": 1}
            del self.fields["trained"]


class SkillForm(EditForm):
    skill = RowField(access.owned(Skill), label=_("Skill"))
    name = field_of(Skill, "name")
    ability = NewSkillForm.base_fields["ability"]
    bonus = small_number(Skill, "bonus")
    total = whole_number_field(_("Total"), -99, 99)  # With its ability. It sets the bonus.
    trained = field_of(Skill, "trained")
    archived = forms.BooleanField(label=_("Remove"), required=False, widget=forms.HiddenInput)

    def dress(self, shown: Mapping[str, Any]) -> None:
        if not (shown["has_levels"] or self.initial["trained"]):
            del self.fields["trained"]
        self.offer("ability", shown["rules"]["abilities"].items())


@action(SheetForm, by=SEATED)
def edit_sheet(
    play: Play, *, creature: Creature, was: str | None = None, anyway: bool = False, **values: Any
) -> None:
    for name in values.keys() & {"notes", "gm_notes"}:
        if was is not None and not anyway and was.split() != getattr(creature, name).split():
            cause = gettext("Someone else has changed these notes. They now read: %s")
            raise stale(cause % getattr(creature, name), retry=gettext("Replace them"))
    low, high = rulebook().core.ability_range
    if any(not low <= values.get(field, low) <= high for field in ABILITY_FIELDS.values()):
        play.refuse_or_warn(ability_range_words(low, high))
    if values.get("own_defence", 0) + sum(max(0, each.bonus) for each in creature.worn) < 0:
        raise RefusalError(gettext("A defence cannot be below 0 in all."), field="own_defence")
    if "hp_max" in values and creature.hp == creature.hp_max:  # The unhurt stay unhurt.
        values["hp"] = values["hp_max"]
    total = values.pop("armour_class", None)
    for_gm = {name: values.pop(name) for name in SheetForm.gm_fields if name in values}
    tell_edit(play, creature, creature, play.change(creature, **values))
    if total is not None:
        _set_armour_class(play, creature, total)
    moved = play.change(creature, **for_gm)
    tell_edit(play, creature, creature, moved, gm_alone=True)
    if "dead" in moved and creature.dead:
        stop_concentrating(play, creature)
    elif "dead" in moved:
        play.change(creature, death_passes=0, death_failures=0)


def _set_armour_class(play: Play, creature: Creature, total: int) -> None:
    before = armour_class(creature)
    if before is None:
        raise stale(gettext("This table’s core has no armour class."), field="armour_class")
    if play.change(creature, own_defence=own_defence_for(creature, total)):
        facts = edit_facts(creature, {"own_defence": [before, total]})
        facts["names"] = {"own_defence": in_each_language(_("Armour class"))}
        told = edited(who=creature.name, by=access.speaker(play.seat), row="", **facts)
        play.tell(told, gm_and(creature.holder), quiet=True)


@action(NewSkillForm, by=SEATED)
def add_skill(
    play: Play, *, creature: Creature, bonus: int | None, total: int | None, **values: Any
) -> None:
    check_room(len(creature.known_skills))
    bonus = int(not values["trained"]) if bonus is None else bonus
    skill = play.create(Skill, creature=creature, bonus=bonus, **values)
    _set_total(play, skill, total)
    tell_edit(play, creature, skill, ADDED)


@action(SkillForm, by=SEATED)
def edit_skill(play: Play, *, skill: Skill, total: int | None = None, **values: Any) -> None:
    moved = play.change(skill, **values)
    tell_edit(play, skill.creature, skill, moved | _set_total(play, skill, total))


def _set_total(play: Play, skill: Skill, total: int | None) -> Moved:
    if total is None:
        return {}
    return play.change(skill, bonus=skill.bonus + total - skill_total(skill))


@action(ImmunityForm, by=GM)
def set_immunity(play: Play, *, creature: Creature, add: str, remove: str) -> None:
    book = rulebook()
    known = {*(f"type-{k}" for k in book.damage_types), *(f"status-{k}" for k in book.statuses)}
    if add and add not in known:
        raise RefusalError(gettext("There is no damage type or status named “%s”.") % add)
    immunities = sorted({*creature.immunities, add} - {remove, ""})
    tell_edit(play, creature, creature, play.change(creature, immunities=immunities), gm_alone=True)


def ability_range_words(low: int, high: int) -> str:
    words = {"low": number(low), "high": signed(high) if low < 0 else high}
    return gettext("By the rules, an ability goes from %(low)s to %(high)s.") % words


def check_room(taken: int) -> None:
    if taken >= MAX_ROWS_PER_SHEET:
        raise RefusalError(gettext("A sheet holds at most %d of these.") % MAX_ROWS_PER_SHEET)


def tell_edit(
    play: Play, creature: Creature | None, row: GameRow, moved: Moved, *, gm_alone: bool = False
) -> None:
    """With no creature, the row is an item in a pile."""
    if not moved:
        return
    facts = edit_facts(row, moved)
    if renamed := naming().get("renamed"):
        facts["names"] = renamed | {ABILITY_FIELDS[key]: name for key, name in renamed.items()}
    who, reader = (creature.name, creature.holder) if creature else (None, play.seat)
    by, what = access.speaker(play.seat), "" if row is creature else str(row)
    told = edited(who=who, by=by, row=what, **facts)
    play.tell(told, GM_ALONE if gm_alone else gm_and(reader), quiet=True)


@entry_kind("edit")
def edited(*, who: str | None, by: str | None, row: str, **edit: Unpack[Edit]) -> Card:
    sentence = gettext("Sheet of %(who)s, edited by %(by)s")
    title = phrase(sentence, who=bold(who or gettext("the party")), by=by or gettext("the GM"))
    return Card(title, working=[f"{row} · {line}" if row else line for line in edit_lines(edit)])
