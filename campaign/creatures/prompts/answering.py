"""Answers to prompts, which join the prompt's chain.

A player or the GM rolls. The GM confirms, softens or waives a proposed death, loss of control or
loss of gear.
"""

from collections.abc import Iterable

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.damage import consequences
from campaign.creatures.gear.models import Item
from campaign.creatures.gear.stacks import damage_one
from campaign.creatures.prompts.asking import ROLL_KINDS, open_prompts
from campaign.creatures.prompts.causes import has_its_cause
from campaign.creatures.prompts.models import PROPOSAL, Consequence, Prompt
from campaign.creatures.sheets import access, dying
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.situations import Situation, SituationForm
from campaign.table.actions import GM, SEATED, action, run_apart
from campaign.table.cards import presents_sentence
from campaign.table.forms import ANSWERED, ActionForm, DiceForm, RowField, RowsField
from campaign.table.models import Seat
from campaign.table.play import GM_ALONE, Play, gm_and
from campaign.table.refusals import RefusalError, stale
from campaign.table.state.rows import Rows

DECISIONS = {"confirm": _("Confirm"), "soften": _("Soften"), "waive": _("Spare")}


def awaited_rolls(seat: Seat) -> Rows[Prompt]:
    return Rows(each for each in open_prompts(seat) if each.kind != PROPOSAL)


class AnswerForm(SituationForm):
    fixed = ("prompt",)

    prompt = RowField(awaited_rolls, label=_("Request"), gone=ANSWERED)


class PromptsForm(DiceForm):
    fixed = ("prompts",)

    prompts = RowsField(awaited_rolls, label=_("Request"), gone=ANSWERED)


@action(AnswerForm, by=SEATED)
def answer_prompt(play: Play, *, prompt: Prompt, situation: Situation) -> None:
    kind = ROLL_KINDS[prompt.kind]
    parts = kind.question(prompt.creature, prompt.step).modifiers
    close(play, prompt)
    with play.dice.thrown_for(prompt.creature.name):
        kind.resolve(play, prompt.creature, prompt.step, situation)
    if parts:
        situation.offer_correction(play, parts, {})


@action(PromptsForm, by=GM)
def answer_for_all(play: Play, *, prompts: Iterable[Prompt]) -> None:
    """Each is a move of its own, and so can be undone or corrected on its own."""
    for prompt in prompts:
        if not prompt.archived and has_its_cause(prompt):
            run_apart(play, answer_prompt.__name__, prompt=prompt)


@action(PromptsForm, by=GM)
def cancel_prompts(play: Play, *, prompts: Iterable[Prompt]) -> None:
    for prompt in prompts:
        play.change(prompt, archived=True)
        audience = gm_and(None if prompt.for_gm else prompt.creature.holder)
        play.tell(PROMPT_CANCELLED(who=prompt.creature.name), audience)


def close(play: Play, prompt: Prompt) -> None:
    if not has_its_cause(prompt):
        raise stale(gettext("What called for this is over."))
    if not play.change(prompt, archived=True):
        raise stale(str(ANSWERED))
    play.follows = prompt.chain


def proposals(seat: Seat) -> Rows[Prompt]:
    return open_prompts(seat).where(kind=PROPOSAL)


class DecisionForm(ActionForm):
    fixed = ("prompt",)

    prompt = RowField(proposals, label=_("Request"), gone=ANSWERED)
    decision = forms.ChoiceField(label=_("Answer"), choices=DECISIONS)
    piece = RowField(access.owned(Item), label=_("Item"), required=False)


@action(DecisionForm, by=GM)
def decide(play: Play, *, prompt: Prompt, decision: str, piece: Item | None) -> None:
    creature, consequence = prompt.creature, prompt.step
    if piece and piece not in consequences.pieces_at_stake(creature, consequence):
        raise RefusalError(gettext("%s is not wearing this.") % creature, field="piece")
    close(play, prompt)
    if decision == "waive":
        audience = GM_ALONE if consequence.get("secret") else access.onlookers(creature)
        play.tell(SPARED(who=creature.name), audience)
        if consequence["effect"] == "dead" and dying.has_failed_its_saves(creature):
            dying.set_tally(play, creature, dying.STEADY)
    elif decision == "confirm":
        consequences.apply(play, creature, consequence, piece)
    else:
        _soften(play, creature, consequence, piece)


def _soften(play: Play, creature: Creature, consequence: Consequence, piece: Item | None) -> None:
    if consequence["effect"] == "dead":
        consequences.bring_down(play, creature)
    elif consequence["effect"] == "status":
        consequences.apply(play, creature, consequence | {"turns": 1, "until": ""})
    else:
        piece = piece or consequences.pieces_at_stake(creature, consequence)[0]
        if piece.bonus > 0 or piece.is_weapon:
            damage_one(play, piece)
            play.tell(GEAR_DAMAGED(who=creature.name, what=piece.name), access.onlookers(creature))
        else:
            consequences.tell_no_effect(play, "no_bonus", creature)


PROMPT_CANCELLED = presents_sentence("prompt_cancelled", _("%(who)s no longer has to roll"))
SPARED = presents_sentence("spared", _("%(who)s is spared"), "health")
GEAR_DAMAGED = presents_sentence(
    "gear_damaged", _("%(who)s has a piece of gear damaged (−1): %(what)s"), "gear"
)
