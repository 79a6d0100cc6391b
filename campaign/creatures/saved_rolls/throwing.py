"""Throwing a saved roll, its odds, and its card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import TypedDict, Unpack

from django.utils.html import format_html
from django.utils.translation import gettext

from campaign.creatures.saved_rolls.choices import Attempt, Roller, replacing_checks
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import Naming, ability_label, naming
from campaign.creatures.sheets.checks import Answering, Trial, stand_in
from campaign.creatures.sheets.formulas import working_line
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.skills import SKILL_PREFIX
from campaign.creatures.sheets.working import (
    ModifierFacts,
    modifier_facts,
    part_line,
    rolled_dice,
)
from campaign.table.blind import throw_unseen
from campaign.table.cards import Brief, Card, entry_kind
from campaign.table.dice import Die
from campaign.table.play import Audience, Play
from campaign.table.wording import bold, in_language, number, percent, person, phrase
from rules import dice
from rules.messages import RuleError
from rules.modifiers import Modifier
from rules.packs import Text
from rules.saved_rolls import Banded, Span

TONES = {"good": "good", "mixed": "ember", "bad": "bad"}


class BandFacts(TypedDict):
    name: Text
    text: Text
    tone: str


def span_words(low: int | None, high: int | None) -> str:
    if low is None:
        return "" if high is None else gettext("%s or less") % number(high)
    if high is None:
        return gettext("%s or more") % number(low)
    if low >= high:
        return number(low) if low == high else "—"
    return gettext("%(first)s to %(last)s") % {"first": number(low), "last": number(high)}


def chances_of(roll: Banded) -> list[tuple[Span, Fraction]]:
    """Nothing, where the odds are too heavy to work out."""
    try:
        return list(zip(roll.spans, roll.chances(dice.odds(roll.formula)), strict=True))
    except RuleError:
        return []


def odds_words(roll: Banded) -> str:
    return " · ".join(
        f"{in_language(span.band.name)}\u00a0{percent(chance)}" for span, chance in chances_of(roll)
    )


@dataclass(frozen=True)
class Throw:
    """A saved roll, with all that bears on it."""

    attempt: Attempt
    modifiers: Sequence[Modifier]

    @property
    def banded(self) -> Banded:
        return self.attempt.under(self.modifiers)

    def chance(self) -> Fraction:
        """Of passing, which any band does that is not bad."""
        failing = (it for span, it in chances_of(self.banded) if span.band.tone == "bad")
        return 1 - sum(failing, Fraction())

    def roll(
        self,
        play: Play,
        audience: Audience,
        purpose: str,
        reason: str | Mapping[str, str] = "",
        answers: Answering | None = None,
    ) -> bool:
        """Roll it, tell it, and say whether it passes."""
        attempt, roll, creature = self.attempt, self.banded, self.attempt.creature
        audience = access.onlookers(creature, audience)
        throw_unseen(play, audience)
        rolled = dice.roll(roll.formula, play.dice, purpose)
        span = roll.span_of(rolled.total)
        band = span.band if span else None
        passed = not (band and band.tone == "bad")
        outcome = partial(
            saved_roll,
            who=access.speaker(play.seat, creature),
            name=attempt.roll.name,
            ability=attempt.ability,
            skill=attempt.skill,
            reason=reason,
            band={"name": band.name, "text": band.text, "tone": band.tone or ""} if band else None,
            answers=answers and answers | {"passed": passed},
            **naming(),
        )
        whole = outcome(
            total=rolled.total,
            dice=rolled_dice(rolled),
            working=rolled.working,
            value=roll.value,
            parts=modifier_facts(each for each in self.modifiers if each.value or each.edge),
            ends=[span.low, span.high] if span else None,
        )
        if creature and not creature.in_party and attempt.reads_the_sheet:
            # The dice, or the ends of the bands, would give its figures away.
            play.tell(outcome(total=None if band else rolled.total), audience, for_gm=whole)
        else:
            play.tell(whole, audience)
        return passed


@stand_in.listen()
def _in_place_of_a_check(
    creature: Creature, trial: Trial, modifiers: Sequence[Modifier]
) -> Throw | None:
    """The campaign's roll that replaces this check, if it has one that suits this sheet.

    With none for skills, a skill is a bonus on the one for abilities.
    """
    if trial.save or not (rolls := replacing_checks()):
        return None
    has_skill = any(each.source == "skill" for each in modifiers)
    needs = "skill" if has_skill and "skill" in rolls else "ability"
    if needs not in rolls:
        return None
    try:
        test = SKILL_PREFIX + trial.skill if needs == "skill" else trial.ability
        attempt = Roller(creature).attempt(rolls[needs], test)
    except RuleError:
        return None
    return Throw(attempt, [each for each in modifiers if each.source not in ("ability", needs)])


@entry_kind("saved_roll")
def saved_roll(
    *,
    who: str | None,
    name: Text,
    ability: str,
    skill: str,
    reason: str | Mapping[str, str],
    band: BandFacts | None,
    answers: Answering | None,
    total: int | None,
    dice: Sequence[Die] = (),
    working: str = "",
    value: int | None = None,
    parts: Sequence[ModifierFacts] = (),
    ends: Sequence[int | None] | None = None,
    **named: Unpack[Naming],
) -> Card:
    what = bold(in_language(name))
    if test := skill or (ability and ability_label(named, ability)):
        what = format_html("{} · {}", what, bold(test))
    sum_words = "" if total is None else number(total)
    result = in_language(band["name"]) if band else sum_words
    lines: list[str] = [bold(in_language(band["text"]))] if band and band["text"] else []
    if working and total is not None:
        line = bold(sum_words) if working == f"({total})" else working_line(working, total)
        if value is not None:
            line = phrase(gettext("%(sum)s against %(goal)s"), sum=line, goal=number(value))
        totals = span_words(*ends) if ends else ""
        lines.append(format_html("{} ({})", line, totals) if totals else line)
    lines += [part_line(named, each) for each in parts]
    return Card(
        phrase(gettext("%(who)s rolls %(formula)s"), who=person(who), formula=what),
        dice=dice,
        result=result,
        tone=TONES.get(band["tone"], "") if band else "",
        working=lines,
        body=in_language(reason),
        topics=["saved-rolls"],
        api={"band": result if band else None} | ({} if total is None else {"total": total}),
        group=answers["request"] if answers else "",
        brief=answers and Brief(who or "", sum_words, result, answers["passed"], answers["face"]),
    )
