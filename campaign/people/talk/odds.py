"""The exact odds of the formula in the dice tray, before it is rolled."""

from django.http import HttpRequest
from django.utils.formats import number_format

from campaign.creatures.sheets import access
from campaign.people.talk.commands import WhisperCommand, command_in, read_formula
from campaign.people.talk.rolls import RollForm
from campaign.table.actions import SEATED
from campaign.table.models import Facts
from campaign.table.panels import fragment
from campaign.table.refusals import RefusalError, cause_of
from campaign.table.view import View
from campaign.table.wording import number, percent
from rules import dice
from rules.messages import RuleError

CHART_BARS = 40
CHART_HEIGHT = 20


@fragment("odds", "people/talk/odds.html", by=SEATED)
def odds_preview(view: View, request: HttpRequest) -> Facts:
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
