"""Rolling any formula."""

import re
from dataclasses import asdict

from django import forms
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
from campaign.table.cards import Card, presents
from campaign.table.forms import AudienceField, DiceForm, RowField, audience_of
from campaign.table.loading import Loader
from campaign.table.models import Facts
from campaign.table.panels import panel
from campaign.table.play import Play
from campaign.table.view import View, section
from campaign.table.wording import bold, number, person, phrase
from rules import dice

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


def formula_of(table: Loader, expression: str, creature: Creature | None) -> dice.Formula:
    if creature is None or NAMELESS.fullmatch(expression):
        return dice.parse(expression)
    counts = ((counter.name, value) for counter, value in counts_of(table, creature))
    return dice.parse(expression, formula_names(table.load(rulebook), creature, counts))


@action(RollForm, by=SEATED)
def roll(
    play: Play, *, expression: str, audience: str, creature: Creature | None, difficulty: int | None
) -> None:
    creature = creature or access.character_of(play.seat)
    formula = formula_of(play, expression, creature)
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


@section("tray", page_only=True)
def tray_section(view: View) -> Facts:
    """A core that throws a single die already has its key, which leaves one for 2d10."""
    core = view.load(rulebook).core
    return {"usual": core.key, "handful": core.key if core.kept > 1 else "2d10"}


panel(
    "tray",
    "talk/tray.html",
    slot="dice",
    order=10,
    by=GM,
    needs=["tray", "party:outline", "enemies:outline"],
)
panel("my-tray", "talk/tray.html", slot="dice", order=10, by=PLAYERS, needs=["tray"])
