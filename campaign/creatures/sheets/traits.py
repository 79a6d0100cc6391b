"""Traits: features that stay as text on a sheet, with their dice as buttons."""

import re
from collections.abc import Iterator
from typing import Any, TypedDict

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.editing import ADDED, check_room, tell_edit
from campaign.creatures.sheets.models import Creature, Trait
from campaign.creatures.sheets.panels import Named, named, sheet_parts
from campaign.table.actions import SEATED, action
from campaign.table.forms import ActionForm, EditForm, RowField, field_of
from campaign.table.hiding import as_read_by
from campaign.table.models import Facts
from campaign.table.panels import fragment
from campaign.table.play import Play
from campaign.table.view import View
from rules.adventure.amounts import DICE, formula_of

WRITTEN_DICE = re.compile(rf"(?<!\w){DICE}(?!\w)")
# Each stands for one character, so that places in the text stay the same.
PLAIN_SIGNS = str.maketrans("D−–×\u00a0\u202f", "d--x  ")


class NewTraitForm(ActionForm):
    creature = RowField(access.controlled, label=_("Character"))
    name = field_of(Trait, "name")
    text = field_of(Trait, "text", widget=forms.Textarea({"rows": 4}))


class TraitForm(EditForm):
    trait = RowField(access.owned(Trait), label=_("Trait"))
    name = NewTraitForm.base_fields["name"]
    text = NewTraitForm.base_fields["text"]
    archived = forms.BooleanField(label=_("Remove"), required=False, widget=forms.HiddenInput)


@action(NewTraitForm, by=SEATED)
def add_trait(play: Play, *, creature: Creature, **values: Any) -> None:
    check_room(len(creature.traits))
    tell_edit(play, creature, play.create(Trait, creature=creature, **values), ADDED)


@action(TraitForm, by=SEATED)
def edit_trait(play: Play, *, trait: Trait, **values: Any) -> None:
    tell_edit(play, trait.creature, trait, play.change(trait, **values))


class Words(TypedDict):
    text: str
    formula: str  # Empty unless these words are dice.


class TraitSummary(Named):
    words: list[Words]


def words_of(text: str) -> Iterator[Words]:
    done = 0
    for match in WRITTEN_DICE.finditer(text.translate(PLAIN_SIGNS)):
        if formula := formula_of(match[0]):
            yield {"text": text[done : match.start()], "formula": ""}
            yield {"text": text[match.start() : match.end()], "formula": formula}
            done = match.end()
    yield {"text": text[done:], "formula": ""}


@sheet_parts.listen(33)
def _traits(view: View, creature: Creature) -> dict[str, list[TraitSummary]]:
    """A text loses its hidden parts before it is cut, or their marks would be cut apart."""
    return {
        "traits": [
            {**named(each), "words": list(words_of(as_read_by(view.seat, each.text)))}
            for each in creature.traits
        ]
    }


@fragment("trait", "creatures/sheets/trait_form.html", by=SEATED)
def trait_form(view: View, request: HttpRequest) -> Facts:
    trait = access.owned_row(Trait, view.seat, request.GET.get("id"))
    return {"row": {**named(trait), "text": trait.text} if trait else None}
