"""Rolling any formula, and its exact odds beforehand."""

import re
from dataclasses import asdict

from django import forms
from django.http import HttpRequest
from django.utils.formats import number_format
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.characters import access
from campaign.characters.abilities import formula_names
from campaign.characters.models import Creature
from campaign.counters.readings import counts_of
from campaign.library.content import rulebook
from campaign.table.actions import GM, PLAYERS, SEATED, action
from campaign.table.cards import Card, bold, number, percent, person, phrase, presents
from campaign.table.forms import AudienceField, DiceForm, RowField, audience_of
from campaign.table.loading import Loader
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.play import Play
from campaign.table.refusals import RefusalError, cause_of
from campaign.table.view import View
from rules import dice
from rules.messages import RuleError

CHART_BARS = 40
CHART_HEIGHT = 20
# Most formulas name nothing on the sheet, which then need not be read.
NAMELESS = re.compile(r"(?:[\d\s+-]|d\d)*(?:#.*)?")


class RollForm(DiceForm):
    correctable = ("expression", "difficulty")

    expression = forms.CharField(label=_("Formula"), max_length=2000)
    audience = AudienceField()
    creature = RowField(access.controlled, label=_("Character"), required=False)
    difficulty = forms.IntegerField(
        label=_("Difficulty"), min_value=-1_000_000, max_value=1_000_000, required=False
    )


def _formula(table: Loader, expression: str, creature: Creature | None) -> dice.Formula:
    if creature is None or NAMELESS.fullmatch(expression):
        return dice.parse(expression)
    counts = ((counter.name, value) for counter, value in counts_of(table, creature))
    return dice.parse(expression, formula_names(table.load(rulebook), creature, counts))


@action(RollForm, by=SEATED)
def roll(
    play: Play, *, expression: str, audience: str, creature: Creature | None, difficulty: int | None
) -> None:
    creature = creature or access.character_of(play.seat)
    formula = _formula(play, expression, creature)
    rolled = dice.roll(formula, play.dice)
    facts = {
        "who": access.speaker(play.author, creature),
        "formula": formula.text,
        "comment": formula.comment,
        "dice": [asdict(die) for die in rolled.dice],
        "working": rolled.working,
        "total": rolled.total,
        "successes": rolled.counts_successes,
        "difficulty": difficulty,
    }
    play.tell("roll", access.onlookers(creature, audience_of(audience, play.author)), facts)
    fields = {"expression": expression, "audience": audience, "difficulty": difficulty}
    play.offer_correction(fields | {"creature": creature and creature.pk})


@presents("roll")
def roll_card(facts: Facts) -> Card:
    total, goal = facts["total"], facts["difficulty"]
    struck = re.sub(r"~([^~\s]+)~", r"<s>\1</s>", escape(facts["working"]))
    line = format_html("{} = {}", mark_safe(struck), bold(number(total)))
    working: list[str] = [] if facts["working"] == f"({total})" else [line]
    tone = ""
    if facts["successes"]:
        working.append(gettext("The total counts successes."))
    if goal is not None:
        tone = "good" if total >= goal else "bad"
        verdict = gettext("Success") if total >= goal else gettext("Failure")
        working.append(phrase(gettext("%(sum)s against %(goal)s"), sum=bold(verdict), goal=goal))
    sentence = gettext("%(who)s rolls %(formula)s")
    return Card(
        phrase(sentence, who=person(facts["who"]), formula=bold(facts["formula"])),
        dice=facts["dice"],
        result=number(total),
        tone=tone,
        working=working,
        body=facts["comment"],
        api={"total": total},
    )


@fragment("odds", "talk/odds.html", by=SEATED)
def odds_preview(view: View, request: HttpRequest) -> Facts:
    if not request.GET.get("expression", "").strip():
        return {}
    try:
        asked = RollForm(request.GET, seat=view.seat).arguments()
        creature = asked["creature"] or access.character_of(view.seat)
        formula = _formula(view, asked["expression"], creature)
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


panel(
    "tray",
    "talk/tray.html",
    slot="dice",
    order=10,
    by=GM,
    needs=["party:outline", "enemies:outline"],
)
panel("my-tray", "talk/tray.html", slot="dice", order=10, by=PLAYERS, needs=[])
