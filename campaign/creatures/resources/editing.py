"""Adding a resource to a sheet, changing it, and spending or restoring it by hand."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.resources.models import Resource
from campaign.creatures.resources.spending import resource_named
from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import ADDED, check_room, small_number, tell_edit
from campaign.creatures.sheets.models import Creature
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, entry_kind
from campaign.table.forms import ActionForm, EditForm, RowField, field_of, whole_number_field
from campaign.table.play import Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.searching import folded
from campaign.table.wording import bold, phrase

MOST = 999
HIT_DICE = (4, 6, 8, 10, 12, 20)
MOST_OTHER_NAMES = 8
NUMBERED = re.compile(r"(.*\D)([0-9]{1,2})")  # "Level 2".


class ResourceFields(ActionForm):
    name = field_of(Resource, "name")
    most = small_number(Resource, "most", min_value=1, max_value=MOST, required=False)
    refill = field_of(Resource, "refill", required=False)
    die = whole_number_field(_("Hit die"), 0, 100, initial=0)
    recharge = whole_number_field(_("Recharges on a d6"), 0, 6, initial=0)

    def dress(self, shown: Mapping[str, Any]) -> None:
        sides = sorted({*HIT_DICE, self.initial.get("die") or HIT_DICE[0]})
        self.offer("die", [(0, "—"), *((each, f"d{each}") for each in sides)])
        self.offer("recharge", [(0, "—"), (6, "6"), *((it, f"{it}–6") for it in (5, 4, 3, 2))])

    def clean_die(self) -> int | None:
        return self._unless_one("die")

    def clean_recharge(self) -> int | None:
        return self._unless_one("recharge")

    def _unless_one(self, name: str) -> int | None:
        value: int | None = self.cleaned_data[name]
        if value == 1:
            raise forms.ValidationError(gettext("Give 0 for none, or else 2 or more."))
        return value


class NewResourceForm(ResourceFields):
    creature = RowField(access.controlled, label=_("Character"))


class ResourceForm(ResourceFields, EditForm):
    field_order = ("name", "left")

    resource = RowField(access.owned(Resource), label=_("Resource"))
    left = small_number(Resource, "left", min_value=0, max_value=MOST)
    archived = forms.BooleanField(label=_("Remove"), required=False, widget=forms.HiddenInput)


class AdjustForm(ActionForm):
    resource = RowField(access.owned(Resource), label=_("Resource"))
    by = whole_number_field(_("Change"), -MOST, MOST, required=True)


def create_resource(play: Play, creature: Creature, name: str, **values: Any) -> Resource:
    """It starts full."""
    check_room(len(creature.resources))
    _check_name(creature, name)
    values |= {"left": values["most"], "other_names": _names_by_analogy(creature, name)}
    return play.create(Resource, creature=creature, name=name, **values)


def _names_by_analogy(creature: Creature, name: str) -> list[str]:
    """Beside a "Level 1" that is also "Niveau 1", "Level 2" is also "Niveau 2"."""
    new = NUMBERED.fullmatch(name)
    for each in creature.resources:
        stems = [it[1] for it in map(NUMBERED.fullmatch, (each.name, *each.other_names)) if it]
        if new and folded(new[1]) in map(folded, stems):
            return sorted({stem + new[2] for stem in stems} - {name})
    return []


def _check_name(creature: Creature, name: str, renamed: Resource | None = None) -> None:
    twin = resource_named(creature, name)
    if twin and twin != renamed and folded(twin.name) == folded(name):
        raise RefusalError(gettext("This sheet already has “%s”.") % name, field="name")


@action(NewResourceForm, by=SEATED)
def add_resource(play: Play, *, creature: Creature, **values: Any) -> None:
    tell_edit(play, creature, create_resource(play, creature, **values), ADDED)


@action(ResourceForm, by=SEATED)
def edit_resource(play: Play, *, resource: Resource, **values: Any) -> None:
    if values.get("left", 0) > (most := values.get("most", resource.most)):
        raise RefusalError(_range_words(resource, most), field="left")
    if "most" in values and resource.left == resource.most:  # What is full stays full.
        values.setdefault("left", values["most"])
    former = resource.name
    _check_name(resource.creature, values.get("name", former), resource)
    moved = play.change(resource, **values)
    if "name" in moved:  # The spells that spend it still find it.
        names = dict.fromkeys([*resource.other_names, former])
        play.change(resource, other_names=list(names)[:MOST_OTHER_NAMES])
    tell_edit(play, resource.creature, resource, moved)


@action(AdjustForm, by=SEATED)
def adjust_resource(play: Play, *, resource: Resource, by: int) -> None:
    before, creature = resource.left, resource.creature
    if not play.change(resource, left=before + by):
        raise stale(_range_words(resource, resource.most))
    told = resource_moved(who=creature.name, name=resource.name, before=before, after=resource.left)
    play.tell(told, gm_and(creature.holder))


def _range_words(resource: Resource, most: int) -> str:
    return gettext("%(name)s goes from 0 to %(most)d.") % {"name": resource.name, "most": most}


@entry_kind("resource")
def resource_moved(*, who: str, name: str, before: int, after: int) -> Card:
    what = phrase("%(who)s · %(name)s", who=bold(who), name=name)
    sentence = gettext("%(who)s: %(before)s → %(after)s")
    return Card(phrase(sentence, who=what, before=before, after=bold(after)))
