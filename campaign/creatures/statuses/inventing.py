"""The GM invents a status on the spot. It is content like any other, in the pack format."""

import uuid
from typing import Literal

from django import forms
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.content.shelf import store
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import SENSES, Creature
from campaign.creatures.sheets.situations import edge_field
from campaign.creatures.statuses.giving import check_statuses_are_on
from campaign.creatures.statuses.lifetime import afflict
from campaign.creatures.statuses.wording import DEED_LABELS, TAG_LABELS, effects_words
from campaign.table.actions import GM, action
from campaign.table.forms import ActionForm, RowField, whole_number_field
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded
from rules.packs import Deed, Forbid, ModifyRolls, Status, StatusEffect, Tag, Tick
from rules.packs.base import MAX_TURNS

# The few that a status made in a hurry chooses from.
ROLLS = {tag: TAG_LABELS[tag] for tag in ("roll", "attack", *SENSES)}
DEEDS = {deed: DEED_LABELS[deed] for deed in ("movement", "hostility", "speech", "action")}


class InventForm(ActionForm):
    creature = RowField(access.visible, label=_("Character"))
    name = forms.CharField(label=_("Name"), max_length=40)
    value = whole_number_field(_("Bonus or malus"), -99, 99, initial=0)
    edge = edge_field()
    when = forms.ChoiceField(label=_("Applies to"), choices=ROLLS, initial="roll", required=False)
    tick = whole_number_field(_("HP lost a turn"), 0, 999, initial=0)
    forbids = forms.ChoiceField(label=_("Hindrance"), choices={"": "—", **DEEDS}, required=False)
    turns = whole_number_field(_("Turns"), 0, MAX_TURNS)
    text = forms.CharField(label=_("Description"), max_length=300, required=False)


@action(InventForm, by=GM)
def invent_status(
    play: Play,
    *,
    creature: Creature,
    name: str,
    text: str,
    when: Tag,
    value: int,
    edge: int,
    tick: int,
    forbids: Deed | Literal[""],
    turns: int | None,
) -> None:
    book = rulebook()
    check_statuses_are_on(book)
    if folded(name) in (folded(label) for _key, label in book.status_choices):
        raise RefusalError(gettext("There is already a status named “%s”.") % name, field="name")
    effects: list[StatusEffect] = []
    if value or edge:
        effects.append(ModifyRolls(effect="modify", when=when, value=value, edge=edge))
    if tick:
        effects.append(Tick(effect="tick", amount=tick))
    if forbids:
        effects.append(Forbid(effect="forbid", what=forbids))
    texts = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            texts[language] = f"{text} {effects_words(effects)}".strip()
    status = Status(
        key=f"own_{uuid.uuid4().hex[:12]}",
        name=dict.fromkeys(texts, name),
        text=texts,
        tone="good" if value + edge > 0 and not (tick or forbids) else "cold",
        effects=tuple(effects),
    )
    store(play, "statuses", [status])
    afflict(play, creature, status.key, turns=turns or 0)
