"""Rolling any formula."""

from collections.abc import Sequence
from functools import partial

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.creatures.sheets import access
from campaign.creatures.sheets.formulas import read_formula, working_line
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.working import rolled_dice
from campaign.creatures.statuses.conditions import why_unable
from campaign.people.talk.commands import (
    RollCommand,
    WhisperCommand,
    command_in,
)
from campaign.people.talk.messages import AddressedForm, say, whispered
from campaign.table.actions import SEATED, action
from campaign.table.blind import throw_unseen
from campaign.table.cards import Card, entry_kind
from campaign.table.dice import Die
from campaign.table.forms import DiceForm, RowField, audience_of, whole_number_field
from campaign.table.models import Seat
from campaign.table.play import GM_ALONE, Audience, Play, gm_and
from campaign.table.wording import bold, number, person, phrase
from rules import dice


def difficulty_field() -> forms.Field:
    return whole_number_field(_("Difficulty"), -1_000_000, 1_000_000)


class RollForm(AddressedForm, DiceForm):
    correctable = ("expression",)
    field_order = ["expression"]

    expression = forms.CharField(label=_("Formula"), max_length=2000)
    creature = RowField(access.controlled, label=_("Character"), required=False)
    difficulty = difficulty_field()


@action(RollForm, by=SEATED)
def roll(
    play: Play,
    *,
    expression: str,
    audience: str,
    creature: Creature | None,
    difficulty: int | None,
    to: Seat | None = None,
) -> None:
    command = command_in(expression, play.seat)
    if isinstance(command, WhisperCommand) and not play.is_corrected:
        to, text = whispered(command.line, play.seat)
        say(play, text=text, audience="gm", to=to)
        return
    if isinstance(command, RollCommand):
        expression, audience = command.expression, command.audience_given(audience)
    creature = creature or access.character_of(play.seat)
    read = read_formula(expression, creature)
    if creature and read.is_check:
        play.refuse_or_warn(why_unable(creature, "action"))
    readers = gm_and(to) if to and audience == "all" else audience_of(audience, play.seat)
    _throw(play, read.formula, creature, difficulty, access.onlookers(creature, readers))
    fields = {"expression": expression, "audience": audience}
    play.offer_correction(fields | {"creature": creature and creature.pk})


def _throw(
    play: Play,
    formula: dice.Formula,
    creature: Creature | None,
    difficulty: int | None,
    readers: Audience,
) -> None:
    throw_unseen(play, readers)
    rolled = dice.roll(formula, play.dice)
    outcome = partial(
        free_roll,
        who=access.speaker(play.seat, creature),
        comment=formula.comment,
        total=rolled.total,
        successes=rolled.counts_successes,
        difficulty=difficulty,
    )
    whole = partial(outcome, formula=formula.text, dice=rolled_dice(rolled), working=rolled.working)
    if creature and not creature.in_party and formula.names:
        # With the dice, or even the formula, the total would give the enemy's figures away.
        # Where no die has a part in it, the total is such a figure.
        has_chance = any(die.sides != 1 for die in rolled.dice)
        readers = readers if has_chance else GM_ALONE
        play.tell(outcome(), readers, for_gm=whole(total_only=readers != GM_ALONE))
    else:
        play.tell(whole(), readers)


@entry_kind("roll")
def free_roll(
    *,
    who: str | None,
    comment: str,
    total: int,
    successes: bool,
    difficulty: int | None,
    formula: str | None = None,
    dice: Sequence[Die] = (),
    working: str | None = None,
    total_only: bool = False,
) -> Card:
    lines: list[str] = []
    if working is not None and working != f"({total})":
        lines.append(working_line(working, total))
    tone = ""
    if successes:
        lines.append(gettext("The total counts successes."))
    if (goal := difficulty) is not None:
        tone = "good" if total >= goal else "bad"
        verdict = gettext("Success") if total >= goal else gettext("Failure")
        lines.append(phrase(gettext("%(sum)s against %(goal)s"), sum=bold(verdict), goal=goal))
    if total_only:
        lines.append(gettext("Players see only the total."))
    if formula is None:
        title = phrase(gettext("%(who)s rolls the dice"), who=person(who))
    else:
        title = phrase(gettext("%(who)s rolls %(formula)s"), who=person(who), formula=bold(formula))
    return Card(title, dice, number(total), tone, lines, body=comment, api={"total": total})
