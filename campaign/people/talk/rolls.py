"""Rolling any formula, from the dice tray or from the message box, and its odds."""

from collections.abc import Sequence
from functools import partial
from typing import TypedDict

from django import forms
from django.http import HttpRequest
from django.utils.formats import number_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.content.rulebook import rulebook
from campaign.creatures.sheets import access
from campaign.creatures.sheets.formulas import read_formula, working_line
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.working import rolled_dice
from campaign.creatures.statuses.conditions import why_unable
from campaign.people.talk.commands import (
    RollCommand,
    WhisperCommand,
    command_in,
    most_secret,
)
from campaign.people.talk.messages import AddressedForm, SayForm, say_as, whisper
from campaign.table.actions import GM, PLAYERS, SEATED, action, run_within
from campaign.table.blind import throw_unseen
from campaign.table.cards import Card, entry_kind
from campaign.table.dice import Die
from campaign.table.forms import AudienceField, DiceForm, RowField, audience_of
from campaign.table.models import Facts, Seat
from campaign.table.panels import fragment, panel
from campaign.table.play import GM_ALONE, Audience, Play, gm_and
from campaign.table.refusals import RefusalError, cause_of
from campaign.table.view import View, section
from campaign.table.wording import bold, number, percent, person, phrase
from rules import dice
from rules.messages import RuleError

CHART_BARS = 40
CHART_HEIGHT = 20


class RollForm(AddressedForm, DiceForm):
    correctable = ("expression",)
    field_order = ["expression"]

    expression = forms.CharField(label=_("Formula"), max_length=2000)
    creature = RowField(access.controlled, label=_("Character"), required=False)
    difficulty = forms.IntegerField(
        label=_("Difficulty"), min_value=-1_000_000, max_value=1_000_000, required=False
    )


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
        whisper(play, command.line)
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


class ChatForm(SayForm, DiceForm):
    gm_fields = (*SayForm.gm_fields, "speaker")

    speaker = RowField(access.visible, label=_("Speak as"), required=False)
    rolls = AudienceField()  # Who sees the sender's rolls, as set in the dice tray.


@action(ChatForm, by=SEATED)
def chat(
    play: Play,
    *,
    text: str,
    audience: str,
    rolls: str,
    to: Seat | None = None,
    speaker: Creature | None = None,
) -> None:
    """What is typed in the message box is a message, or a command."""
    command = command_in(text, play.seat)
    if command is None:
        say_as(play, speaker, text, audience, to)
    elif isinstance(command, WhisperCommand):
        whisper(play, command.line, speaker)
    else:
        audience = most_secret(audience, rolls)
        to = None if command.audience else to
        run_within(play, roll.__name__, expression=text, audience=audience, to=to)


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


class Tray(TypedDict):
    usual: str
    handful: str


@section("tray", page_only=True)
def tray_section(view: View) -> Tray:
    """The tray's buttons. Where the core throws a single die, the handful is 2d10."""
    core = rulebook().core
    return {"usual": core.key, "handful": core.key if core.kept > 1 else "2d10"}


panel("tray", "people/talk/tray.html", slot="dice", order=10, by=GM)
panel("my-tray", "people/talk/tray.html", slot="dice", order=10, by=PLAYERS)
panel("audiences", "people/talk/audiences.html", slot="banners", order=20, by=SEATED)


@fragment("odds", "people/talk/odds.html", by=SEATED)
def odds_preview(view: View, request: HttpRequest) -> Facts:
    """The exact odds of the formula in the dice tray, before it is rolled."""
    if not request.GET.get("expression", "").strip():
        return {}
    try:
        asked = RollForm(request.GET, seat=view.seat).arguments()
        command = command_in(asked["expression"], view.seat)
        if isinstance(command, WhisperCommand):
            return {}
        expression = command.expression if command else asked["expression"]
        creature = asked["creature"] or access.character_of(view.seat)
        formula = read_formula(expression, creature).formula
        odds = dice.odds(formula)
    except RuleError as error:
        return {"error": cause_of(error)}
    except RefusalError as refusal:
        return {"error": str(refusal)}
    goal = asked["difficulty"]
    return {
        "formula": formula.text,
        "minimum": number(odds.minimum) if odds.has_minimum else "−∞",
        "maximum": "∞" if odds.maximum is None else number(odds.maximum),
        "mean": number_format(f"{round(float(odds.mean), 2):.10g}").replace("-", "−"),
        "goal": goal,
        "chance": None if goal is None else percent(odds.at_least(goal)),
        "bars": _bars(odds, goal),
    }


def _bars(odds: dice.Odds, goal: int | None) -> list[Facts]:
    """The shape of the odds, without the tails that would not show."""
    peak = max(chance for _total, chance in odds.chances)
    chances = [(total, float(chance)) for total, chance in odds.chances if chance > peak / 1000]
    low, high = chances[0][0], chances[-1][0]
    width = (high - low) // CHART_BARS + 1
    bars = [0.0] * ((high - low) // width + 1)
    for total, chance in chances:
        bars[(total - low) // width] += chance
    bars[-1] *= width / ((high - low) % width + 1)  # The last bar may span fewer totals.
    return [
        {
            "height": f"{CHART_HEIGHT * bar / max(bars):.1f}",
            "reaches": goal is not None and low + position * width >= goal,
        }
        for position, bar in enumerate(bars)
    ]
