"""Hit points change here, whatever the cause, and players read an enemy's only as words."""

from dataclasses import dataclass

from django import forms
from django.utils.safestring import SafeString
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters import access
from campaign.characters.models import Creature
from campaign.table.actions import SEATED, action
from campaign.table.cards import Card, bold, phrase, presents, signed
from campaign.table.forms import ActionForm, RowField
from campaign.table.models import Facts
from campaign.table.play import Play
from rules.health import health

MAX_HP = 9999


@dataclass(frozen=True)
class HpChange:
    for_gm: Facts
    for_players: Facts | None


def health_word(state: str, *, is_enemy: bool) -> str:
    return {
        "unhurt": gettext("unhurt"),
        "hurt": gettext("hurt"),
        "badly_hurt": gettext("badly hurt"),
        "down": gettext("out") if is_enemy else gettext("down"),
    }[state]


def set_hp(play: Play, creature: Creature, hp: int) -> HpChange:
    before = creature.hp
    play.change(creature, hp=hp)
    in_words = {
        "who": creature.name,
        "enemy": creature.is_enemy,
        "health": health(creature.hp, creature.hp_max),
    }
    in_figures = {**in_words, "before": before, "after": creature.hp}
    if creature.hidden:
        return HpChange(in_figures, None)
    return HpChange(in_figures, in_words if creature.is_enemy else in_figures)


def hp_line(change: Facts) -> SafeString:
    state = health_word(change["health"], is_enemy=change["enemy"])
    if "after" not in change:
        return phrase(gettext("%(who)s: %(state)s"), who=change["who"], state=bold(state))
    after = gettext("%d HP") % change["after"]
    return phrase(
        gettext("%(who)s: %(before)s → %(after)s"),
        who=change["who"],
        before=change["before"],
        after=bold(after if change["after"] else f"{after}, {state}"),
    )


class HpForm(ActionForm):
    creature = RowField(access.controlled, label=_("Character"))
    amount = forms.IntegerField(label=_("Hit points"), min_value=0, max_value=MAX_HP)
    way = forms.ChoiceField(
        label=_("Change"), choices=[("lose", _("Lose")), ("gain", _("Heal")), ("set", _("Set"))]
    )


@action(HpForm, by=SEATED)
def adjust_hp(play: Play, *, creature: Creature, amount: int, way: str) -> None:
    wanted = {"lose": creature.hp - amount, "gain": creature.hp + amount, "set": amount}[way]
    change = set_hp(play, creature, wanted)
    facts = {"hp": change.for_players or change.for_gm, "by": access.speaker(play.seat)}
    play.tell("hp", access.onlookers(creature), facts, gm_facts={"hp": change.for_gm})


@presents("hp")
def hp_card(facts: Facts) -> Card:
    change = facts["hp"]
    if "after" not in change:
        return Card(hp_line(change))
    difference = change["after"] - change["before"]
    if facts["by"] is None:
        title = phrase(gettext("The GM adjusts the HP of %(who)s"), who=bold(change["who"]))
    else:
        title = phrase(gettext("%(who)s adjusts their HP"), who=bold(change["who"]))
    return Card(
        title,
        result=gettext("%s HP") % signed(difference),
        tone="bad" if difference < 0 else "good",
        working=[hp_line(change)],
    )
