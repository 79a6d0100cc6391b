"""The entry for a symptom: its player reads what the character feels, and the GM also why."""

from typing import Unpack

from django.utils.translation import gettext as _

from campaign.creatures.sheets.health import Harm, harm, harm_lines, harm_result
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.working import CountFacts, count_lines
from campaign.table.cards import Card, entry_kind
from campaign.table.play import Play, gm_and
from campaign.table.wording import bold, in_language, phrase
from rules.packs import Severity, Text


class Cause(CountFacts, total=False):
    """For the GM alone, with any roll."""

    why: Text
    topic: str


class Symptom(Harm, Cause):
    felt: Text


def tell_symptom(
    play: Play,
    creature: Creature,
    felt: Text,
    cause: Cause,
    amount: int = 0,
    severity: Severity | None = None,
) -> None:
    shown, whole = harm(play, creature, amount, severity)
    for_gm = symptom(felt=felt, **whole, **cause)
    play.tell(symptom(felt=felt, **shown), gm_and(creature.holder), for_gm=for_gm)


@entry_kind("body")
def symptom(**facts: Unpack[Symptom]) -> Card:
    roll = count_lines(facts) if "successes" in facts else []
    why = [in_language(facts["why"])] if "why" in facts else []
    return Card(
        phrase(_("What %(who)s feels"), who=bold(facts["who"])),
        body=in_language(facts["felt"]),
        dice=facts.get("dice", ()),
        result=harm_result(facts),
        tone="bad",
        working=[*roll, *why, *harm_lines(facts)],
        topics=[facts.get("topic", "wounds")],
    )
