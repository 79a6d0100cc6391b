"""The GM makes up an effect on the spot: a pit, a gas, a blessing."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.effects.aiming import under_template
from campaign.creatures.effects.releasing import check_count, release
from campaign.creatures.effects.terms import Effect, harm_of, status_for
from campaign.creatures.gear.editing import check_type, difficulty_field, formula_field
from campaign.creatures.gear.models import Item
from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import why_not_healed
from campaign.creatures.sheets.models import Creature
from campaign.creatures.statuses.giving import status_named
from campaign.table.actions import GM, action
from campaign.table.forms import DiceForm, RowField, RowsField, field_of, whole_number_field
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from rules.packs.base import MAX_TURNS


class EffectForm(DiceForm):
    correctable = ("name", "harm", "healing", "temp_hp")

    target = RowsField(access.visible, label=_("Target"), required=False)
    # The id of a template on the map. Those under it are targets too.
    template = forms.CharField(max_length=36, required=False, widget=forms.HiddenInput)
    harm = formula_field("harm")
    harm_type = field_of(Item, "harm_type")
    saving = field_of(Item, "saving")
    difficulty = difficulty_field()
    half = field_of(Item, "half")
    status = field_of(Item, "status")
    turns = whole_number_field(_("Turns"), 0, MAX_TURNS)
    until = field_of(Item, "until")
    repeats_save = field_of(Item, "repeats_save")
    healing = formula_field("dice", label=_("Healing"))
    temp_hp = formula_field("temp_hp")
    name = forms.CharField(label=_("Name"), max_length=60, required=False)
    source = RowField(access.visible, label=_("Source"), required=False)

    def dress(self, shown: Mapping[str, Any]) -> None:
        rules, blank = shown["rules"], ("", "—")
        self.offer("source", [blank, *access.creature_choices(shown)])
        self.offer("saving", [blank, *rules["abilities"].items()])
        self.offer("until", [blank, *Item.Until.choices])
        self.offer("harm_type", [blank, *rules["types"].items()])
        self.offer("status", [blank, *rules["status_choices"]])
        unused = ["harm_type"] * (not rules["types"])
        unused += ["status", "turns", "until", "repeats_save"] * (not rules["status_choices"])
        for name in unused:
            del self.fields[name]


@action(EffectForm, by=GM)
def make_effect(play: Play, *, target: list[Creature], template: str, **terms: Any) -> None:
    effect = _effect_from(play, **terms)
    targets = list(dict.fromkeys((*target, *under_template(template))))
    if not targets:
        raise RefusalError(gettext("Choose a target."), field="target")
    check_count(targets)
    for each in targets if effect.healing else ():
        play.refuse_or_warn(why_not_healed(each))
    release(play, effect, targets)
    play.offer_correction({"target": [str(each.pk) for each in targets], "template": ""})


def _effect_from(play: Play, *, status: str, saving: str, until: str, **terms: Any) -> Effect:
    check_type(play, terms["harm_type"], "harm_type")
    if not (status or terms["harm"] or terms["healing"] or terms["temp_hp"]):
        raise RefusalError(gettext("Give it some damage, a status or healing."), field="harm")
    if status:
        status_named(status)
    if until in (Item.Until.SOURCE_START, Item.Until.SOURCE_END) and not terms["source"]:
        raise RefusalError(gettext("Choose the source whose turn ends it."), field="source")
    repeats = terms["repeats_save"] and bool(saving)
    threat = status_for(status, terms["turns"] or 0, until, is_open=repeats)
    return Effect(
        terms["name"],
        terms["source"],
        harm_of((terms["harm"], terms["harm_type"])),
        terms["healing"],
        terms["temp_hp"],
        saving,
        terms["difficulty"] or 0,
        terms["half"],
        threat | {"saving": saving} if threat and repeats else threat,
    )
