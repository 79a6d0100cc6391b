"""A prompt is answered by its player or by the GM, and the answer joins its chain."""

from collections.abc import Iterable

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.prompts.asking import ROLL_KINDS, open_prompts
from campaign.creatures.prompts.causes import has_its_cause, withdraw_causeless
from campaign.creatures.prompts.models import PROPOSAL, Prompt
from campaign.creatures.sheets.situations import SITUATION_FIELDS, Situation, SituationForm
from campaign.table.actions import GM, SEATED, action
from campaign.table.cards import presents_sentence
from campaign.table.forms import DiceForm, RowField, RowsField
from campaign.table.models import Seat
from campaign.table.play import Play, gm_and
from campaign.table.refusals import stale
from campaign.table.state.rows import Rows

ANSWERED = _("This was already answered, or is not yours to answer.")


def awaited_rolls(seat: Seat) -> Rows[Prompt]:
    return Rows(each for each in open_prompts(seat) if each.kind != PROPOSAL)


class AnswerForm(SituationForm):
    correctable = SITUATION_FIELDS

    prompt = RowField(awaited_rolls, label=_("Request"), gone=ANSWERED)


class PromptsForm(DiceForm):
    prompts = RowsField(awaited_rolls, label=_("Request"), gone=ANSWERED)


@action(AnswerForm, by=SEATED)
def answer_prompt(play: Play, *, prompt: Prompt, situation: Situation) -> None:
    book, kind = rulebook(), ROLL_KINDS[prompt.kind]
    parts = kind.question(book, prompt.creature, prompt.step).modifiers
    close(play, prompt)
    with play.dice.thrown_for(prompt.creature.name):
        kind.resolve(play, prompt.creature, prompt.step, situation)
    if parts:
        situation.offer_correction(play, parts, {"prompt": prompt.pk})


@action(PromptsForm, by=GM)
def answer_for_all(play: Play, *, prompts: Iterable[Prompt]) -> None:
    """Each is a step of its own, and so can be corrected on its own."""
    play.action = answer_prompt.__name__
    for prompt in prompts:
        if not prompt.archived and has_its_cause(prompt):
            answer_prompt(play, prompt=prompt, situation=Situation())
            withdraw_causeless(play)
            play.next_step()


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


PROMPT_CANCELLED = presents_sentence("prompt_cancelled", _("%(who)s no longer has to roll"))
