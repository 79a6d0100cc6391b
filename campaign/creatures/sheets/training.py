"""Editing a sheet's training, its saves and its resistances."""

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.rows import ABILITY_LABELS
from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import ADDED, check_room, tell_edit
from campaign.creatures.sheets.models import ABILITY_FIELDS, Creature, Skill
from campaign.creatures.sheets.skills import (
    SAVE_PREFIX,
    SKILL_PREFIX,
    kit_skill,
    save_total,
    skill_called,
)
from campaign.table.actions import GM, SEATED, action
from campaign.table.forms import ActionForm, RowField, content_named, whole_number_field
from campaign.table.models import GameRow, Moved
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, already_done
from campaign.table.wording import in_language

TOLERANCES = {"": "—", "resistances": _("Resistance"), "vulnerabilities": _("Vulnerability")}


def training_field(*, required: bool = False) -> forms.Field:
    """A skill's name or a save's ability, after its prefix."""
    return forms.CharField(label=_("Train"), max_length=70, required=required)


class TrainForm(ActionForm):
    creature = RowField(access.controlled, label=_("Character"))
    test = training_field(required=True)


class SaveForm(ActionForm):
    creature = RowField(access.controlled, label=_("Character"))
    ability = forms.ChoiceField(label=_("Ability"), choices=ABILITY_LABELS)
    trained = forms.NullBooleanField(label=_("Trained"), required=False)
    total = whole_number_field(_("Total"), -99, 99)


class ResistanceForm(ActionForm):
    creature = RowField(access.visible, label=_("Character"))
    damage_type = forms.CharField(label=_("Damage type"), max_length=60)
    tolerance = forms.ChoiceField(label=_("Resistance"), choices=TOLERANCES, required=False)


def train_in(play: Play, creature: Creature, test: str) -> tuple[GameRow, Moved]:
    """The row that now holds the training, and how it moved."""
    if (ability := test.removeprefix(SAVE_PREFIX)) in ABILITY_FIELDS:
        saves = sorted({*creature.trained_saves, ability})
        return creature, play.change(creature, trained_saves=saves)
    name = test.removeprefix(SKILL_PREFIX)
    if skill := skill_called(creature, name):
        return skill, play.change(skill, trained=True)
    known = kit_skill(name)
    if known is None:
        raise RefusalError(gettext("There is no skill named “%s”.") % name, field="test")
    check_room(len(creature.known_skills))
    values = {"name": in_language(known.name), "ability": known.ability}
    return play.create(Skill, creature=creature, bonus=0, trained=True, **values), ADDED


@action(TrainForm, by=SEATED)
def train(play: Play, *, creature: Creature, test: str) -> None:
    row, moved = train_in(play, creature, test)
    if not moved:
        raise already_done()
    tell_edit(play, creature, row, moved)


@action(SaveForm, by=SEATED)
def edit_save(
    play: Play, *, creature: Creature, ability: str, trained: bool | None, total: int | None
) -> None:
    """A total, as printed, sets what the save adds besides its ability and its training."""
    moved: Moved = {}
    if trained is not None:
        saves = {*creature.trained_saves, ability} - (set() if trained else {ability})
        moved |= play.change(creature, trained_saves=sorted(saves))
    if total is not None:
        bonus = creature.save_bonuses.get(ability, 0) + total - save_total(creature, ability)
        bonuses = creature.save_bonuses | {ability: bonus}
        moved |= play.change(creature, save_bonuses={k: it for k, it in bonuses.items() if it})
    tell_edit(play, creature, creature, moved)


@action(ResistanceForm, by=GM)
def set_resistance(play: Play, *, creature: Creature, damage_type: str, tolerance: str) -> None:
    if tolerance:
        content_named(rulebook().damage_types, damage_type, "damage_type")
    lists = {name: {*getattr(creature, name)} - {damage_type} for name in TOLERANCES if name}
    lists.get(tolerance, set()).add(damage_type)
    moved = play.change(creature, **{name: sorted(keys) for name, keys in lists.items()})
    tell_edit(play, creature, creature, moved, gm_alone=True)
