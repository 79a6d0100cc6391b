"""The GM invents a status on the spot, in the pack format. Its text is worded from its effects."""

from collections.abc import Iterable
from typing import Literal

from django import forms
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.content.shelf import store
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import SENSES, Creature
from campaign.creatures.sheets.situations import edge_field
from campaign.creatures.sheets.working import effect_words
from campaign.creatures.statuses.giving import check_statuses_are_on
from campaign.creatures.statuses.lifetime import afflict
from campaign.table.actions import GM, action
from campaign.table.forms import ActionForm, RowField, whole_number_field
from campaign.table.play import Play
from campaign.table.refusals import RefusalError
from campaign.table.searching import folded
from campaign.table.wording import in_each_language
from rules.packs import Control, Crawl, Deed, Forbid, ModifyRolls, Status, StatusEffect, Tag, Tick
from rules.packs.base import MAX_TURNS

TAG_LABELS = {
    "roll": _("All rolls"),
    "attack": _("Attacks"),
    "against_source": _("Attacks on its source"),
    "attacked_melee": _("Melee attacks on the creature"),
    "attacked_ranged": _("Ranged attacks on the creature"),
    **SENSES,
}
DEED_LABELS = {
    "turn": _("Misses its turns"),
    "action": _("Cannot act"),
    "hostility": _("Cannot attack"),
    "errands": _("Cannot use or hand over items"),
    "betrayal": _("Cannot attack its source"),
    "movement": _("Cannot move"),
    "approach": _("Cannot move nearer to its source"),
    "speech": _("Cannot speak"),
    "concentration": _("Cannot concentrate"),
    "breathing": _("Cannot breathe"),
}
# The few that a status made in a hurry chooses from.
ROLLS = {tag: TAG_LABELS[tag] for tag in ("roll", "attack", *SENSES)}
DEEDS = {deed: DEED_LABELS[deed] for deed in ("movement", "hostility", "speech", "action")}


def effects_words(effects: Iterable[StatusEffect]) -> str:
    return " ".join(filter(None, map(_sentence, effects)))


def _sentence(effect: StatusEffect) -> str:
    match effect:
        case ModifyRolls() if effect.value or effect.edge:
            rolls, change = TAG_LABELS[effect.when], effect_words(effect.value, effect.edge)
            return gettext("%(source)s: %(edge)s") % {"source": rolls, "edge": change} + "."
        case Forbid():
            return f"{DEED_LABELS[effect.what]}."
        case Tick() if effect.amount:
            return gettext("Loses %d HP at the start of each turn.") % effect.amount
        case Crawl():
            return gettext("Moves at half speed.")
        case Control():
            return gettext("Its source acts for the creature.")
    return ""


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
    check_statuses_are_on()
    if folded(name) in (folded(label) for _key, label in rulebook().status_choices):
        raise RefusalError(gettext("There is already a status named “%s”.") % name, field="name")
    effects: list[StatusEffect] = []
    if value or edge:
        effects.append(ModifyRolls(effect="modify", when=when, value=value, edge=edge))
    if tick:
        effects.append(Tick(effect="tick", amount=tick))
    if forbids:
        effects.append(Forbid(effect="forbid", what=forbids))
    worded = in_each_language(lazy(effects_words, str)(effects))
    texts = {language: f"{text} {words}".strip() for language, words in worded.items()}
    status = Status(
        key=f"own_{play.token()}",
        name=dict.fromkeys(texts, name),
        text=texts,
        tone="good" if value + edge > 0 and not (tick or forbids) else "cold",
        effects=tuple(effects),
    )
    store(play, "statuses", [status])
    afflict(play, creature, status.key, turns=turns or 0)
