"""The saved rolls beside the dice and on a sheet, each with its odds."""

import json
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from pathlib import Path
from typing import TypedDict

from django.http import HttpRequest

from campaign.content import shelf
from campaign.content.rulebook import rulebook
from campaign.creatures.saved_rolls.choices import (
    Roller,
    needs_of,
    replacing_checks,
    rolls_of,
    tests_for,
)
from campaign.creatures.saved_rolls.models import OwnRoll
from campaign.creatures.saved_rolls.throwing import TONES, span_words
from campaign.creatures.sheets import access
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.panels import sheet_parts
from campaign.creatures.sheets.situations import Situation, SituationForm
from campaign.table.actions import GM, PLAYERS, SEATED
from campaign.table.models import Facts
from campaign.table.panels import fragment, panel
from campaign.table.refusals import RefusalError, cause_of
from campaign.table.view import View, section
from campaign.table.wording import in_language, number, percent
from rules import dice
from rules.dice.spreads import Budget
from rules.dice.tree import Node
from rules.messages import RuleError
from rules.packs import Pack, RollSpec
from rules.saved_rolls import Banded

MOST_LINES = 300  # That have odds, in one list.


class BandOdds(TypedDict):
    name: str
    tone: str
    totals: str
    chance: str
    start: str  # On a bar of 100.
    width: str


class Line(TypedDict):
    """One button: a roll, or one of its abilities or skills."""

    choice: str
    label: str
    formula: str
    value: str
    bands: list[BandOdds]


class Listed(TypedDict):
    id: str
    name: str
    formula: str
    is_own: bool
    needs: str
    bands: list[str]
    lines: list[Line]
    trouble: str


class _Lister:
    """Its rolls share one allowance of work, so a long list costs no more than one formula."""

    def __init__(self, creature: Creature | None, situation: Situation) -> None:
        self.creature, self.situation, self.roller = creature, situation, Roller(creature)
        self.budget, self.lines = Budget(), 0
        self.known: dict[Node, dice.Odds] = {}

    def listed(self, key: str, roll: RollSpec) -> Listed:
        lines, trouble = [], ""
        try:
            for test, label in tests_for(roll, self.creature).items():
                lines.append(self._line(f"{key} {test}".strip(), label, roll, test))
        except RuleError as error:
            trouble = cause_of(error)
        except RefusalError as refusal:
            trouble = str(refusal)
        return {
            "id": key,
            "name": in_language(roll.name),
            "formula": in_language(roll.formula),
            "is_own": key not in rulebook().rolls,
            "needs": needs_of(roll),
            "bands": [in_language(each.name) for each in roll.bands],
            "lines": lines,
            "trouble": trouble,
        }

    def _line(self, choice: str, label: str, roll: RollSpec, test: str) -> Line:
        self.lines += 1
        if self.lines > MOST_LINES:
            return {"choice": choice, "label": label, "formula": "", "value": "", "bands": []}
        attempt = self.roller.attempt(roll, test)
        banded = attempt.under(self.situation.applied_to(attempt.modifiers()))
        return {
            "choice": choice,
            "label": label,
            "formula": banded.formula.text,
            "value": "" if banded.value is None else number(banded.value),
            "bands": _bands(banded, self._chances(banded)),
        }

    def _chances(self, roll: Banded) -> list[Fraction]:
        """None are given where they are too heavy to work out."""
        root, spent = roll.formula.root, self.budget.spent
        try:
            if roll.spans and root not in self.known:
                self.known[root] = dice.odds(roll.formula, self.budget)
        except RuleError:
            self.budget.write_off(spent)
            return []
        return roll.chances(self.known[root]) if roll.spans else []


def _bands(roll: Banded, chances: Sequence[Fraction]) -> list[BandOdds]:
    starts = accumulate(chances, initial=Fraction())
    return [
        {
            "name": in_language(span.band.name),
            "tone": TONES.get(span.band.tone or "", ""),
            "totals": span_words(span.low, span.high),
            "chance": percent(chance),
            "start": f"{float(100 * start):.2f}",
            "width": f"{float(100 * chance):.2f}",
        }
        for span, chance, start in zip(roll.spans, chances, starts, strict=False)
    ]


def _situation(request: HttpRequest) -> Situation:
    form = SituationForm(request.GET)
    form.is_valid()
    return Situation(form.cleaned_data.get("bonus") or 0, form.cleaned_data.get("edge") or 0)


@fragment("saved-rolls", "creatures/saved_rolls/list.html", by=SEATED)
def listed_rolls(view: View, request: HttpRequest) -> Facts:
    wanted = request.GET.get("creature")
    creature = next((it for it in access.controlled(view.seat) if str(it.pk) == wanted), None)
    lister = _Lister(creature, _situation(request))
    return {
        "rolls": [lister.listed(key, roll) for key, roll in rolls_of(creature).items()],
        "owner": str(creature.pk) if creature else "",
        "place": place if (place := request.GET.get("place")) in ("sheet", "dialog") else "dice",
    }


@cache
def examples() -> tuple[RollSpec, ...]:
    return Pack.model_validate_json(Path(__file__).with_name("examples.json").read_bytes()).rolls


@fragment("saved-rolls-dialog", "creatures/saved_rolls/dialog.html", by=GM)
def dialog(view: View, request: HttpRequest) -> Facts:
    return {"has_rolls": bool(shelf.names_of("rolls"))}


@fragment("saved-rolls-asking", "creatures/saved_rolls/asking.html", by=GM)
def rolls_to_ask_for(view: View, request: HttpRequest) -> Facts:
    party = [None, *access.party(view.seat)]
    rolls = [
        {
            "id": key,
            "name": in_language(roll.name),
            "tests": {it: label for each in party for it, label in tests_for(roll, each).items()},
        }
        for key, roll in rulebook().rolls.items()
    ]
    return {"rolls": rolls}


@fragment("saved-rolls-examples", "creatures/saved_rolls/examples.html", by=GM)
def examples_to_add(view: View, request: HttpRequest) -> Facts:
    offered = [
        {
            "key": each.key,
            "name": in_language(each.name),
            "formula": in_language(each.formula),
            "bands": [in_language(band.name) for band in each.bands],
            "replaces": needs_of(each) if each.replaces_checks else "",
            "data": json.dumps(shelf.as_written(each), ensure_ascii=False),
            "is_added": each.key in shelf.own_rows("rolls"),
        }
        for each in examples()
    ]
    return {"examples": offered}


@section("has_saved_rolls", page_only=True)
def has_saved_rolls(view: View) -> bool:
    """The campaign's own. A Blank table's GM is also shown the way to the examples."""
    return bool(shelf.names_of("rolls")) or (view.seat.is_gm and shelf.current_kit() == "blank")


@sheet_parts.listen(80)
def _sheet_part(view: View, creature: Creature) -> dict[str, bool]:
    for_skills = replacing_checks().get("skill")
    return {
        "has_rolls": bool(shelf.names_of("rolls") or OwnRoll.where(creature=creature)),
        "rolls_under_skills": bool(for_skills and for_skills.value),
    }


panel("my-saved-rolls", "creatures/saved_rolls/mine.html", slot="dice", order=15, by=PLAYERS)
