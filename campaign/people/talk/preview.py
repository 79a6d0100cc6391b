"""What the box will do with its text, and who will see it, before it is sent."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from campaign.creatures.saved_rolls.choices import Roller, rolls_of, tests_for
from campaign.creatures.saved_rolls.throwing import odds_words
from campaign.creatures.sheets import access
from campaign.creatures.sheets.formulas import read_formula
from campaign.creatures.statuses.conditions import why_unable
from campaign.people.talk.box import ChatForm
from campaign.people.talk.commands import command_in
from campaign.people.talk.messages import listeners_of
from campaign.people.talk.reading import Reading, Typed, read
from campaign.table.hiding import as_read_by
from campaign.table.models import Facts, Seat
from campaign.table.pages import seated
from campaign.table.refusals import RefusalError, cause_of
from campaign.table.wording import in_language, number, percent
from rules import dice
from rules.messages import RuleError

CHART_BARS = 40
CHART_HEIGHT = 20


@require_POST
@seated
def preview(request: HttpRequest, seat: Seat) -> HttpResponse:
    """By POST, though it changes nothing: a proxy would log an address that held a secret."""
    shown: Facts = {}
    try:
        fields = ChatForm(request.POST, seat=seat).arguments()
        typed = Typed(**{name: fields[name] for name in fields.keys() - {"faces", "previewed"}})
        reading = read(seat, typed)
        shown = _what_and_for_whom(seat, reading)
        if not reading.mistake:
            shown |= _details(seat, reading, typed.difficulty)
    except RuleError as error:
        shown["mistake"] = cause_of(error)
    except RefusalError as refusal:
        shown["mistake"] = str(refusal)
    return HttpResponse(render_to_string("people/talk/reading.html", as_read_by(seat, shown)))


def _what_and_for_whom(seat: Seat, reading: Reading) -> Facts:
    creature, audience, to = reading.creature, reading.audience, reading.to
    if reading.kind == "roll" and creature and creature.hidden:
        audience, to = "blind", None
    if to:
        seen_by = _("Seen by you and %s") % access.speaker(to)
    elif audience == "all":
        seen_by = _("Seen by everyone")
    elif seat.is_gm or (audience == "blind" and reading.kind == "roll"):
        seen_by = _("Seen by the GM alone")
    else:
        seen_by = _("Seen by you and the GM")
    return {
        "kind": reading.kind,
        "signature": reading.signature,
        "mistake": reading.mistake,
        "who": creature.name if creature and seat.is_gm else "",
        "seen_by": seen_by,
        "is_secret": bool(to) or audience != "all",
        "is_command": reading.without_command is not None,
        "without_command": reading.without_command,
        "could_roll": reading.has_dice,
    }


def _details(seat: Seat, reading: Reading, goal: int | None) -> Facts:
    creature = reading.creature
    if reading.kind == "message":
        if creature:
            listeners_of(reading.audience, reading.to)
        return {"introduces": reading.introduces}
    if reading.saved:
        return _saved_roll(reading)
    command = command_in(reading.text, seat)
    read_as = read_formula(getattr(command, "expression", reading.text), creature)
    formula = read_as.formula
    return {
        "formula": formula.text,
        "comment": formula.comment,
        "obstacle": _obstacle(reading, is_check=read_as.is_check),
        **_odds(formula, goal),
    }


def _obstacle(reading: Reading, *, is_check: bool) -> str:
    creature = reading.creature
    return why_unable(creature, "action") if creature and is_check else ""


def _saved_roll(reading: Reading) -> Facts:
    spec = rolls_of(reading.creature)[reading.saved]
    name, tests = in_language(spec.name), tests_for(spec, reading.creature)
    if tests and reading.test not in tests:
        return {"saved": name, "tests": list(tests.values())}
    attempt = Roller(reading.creature).attempt(spec, reading.test)
    banded = attempt.under(attempt.modifiers())
    return {
        "saved": name,
        "formula": banded.formula.text,
        "bands": odds_words(banded),
        "obstacle": _obstacle(reading, is_check=attempt.is_check),
    }


def _odds(formula: dice.Formula, goal: int | None) -> Facts:
    try:
        odds = dice.odds(formula)
    except RuleError as error:  # It can still be rolled.
        return {"no_odds": cause_of(error)}
    return {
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
