"""One entry, read two ways: what the body tells its player, and for the GM, why."""

from django.utils.translation import gettext as _

from campaign.creatures.sheets.counting import count_lines
from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.wounds import harm, harm_lines, harm_result
from campaign.table.cards import Card, presents
from campaign.table.models import Facts
from campaign.table.play import Play, gm_and
from campaign.table.wording import bold, in_language, phrase
from rules.packs import Severity, Text


def tell_body(
    play: Play,
    creature: Creature,
    felt: Text,
    cause: Facts,
    amount: int = 0,
    severity: Severity | None = None,
) -> None:
    """`cause` has a `topic`, a `why` per language, and any roll."""
    facts, gm_facts = harm(play, creature, amount, severity)
    play.tell("body", gm_and(creature.holder), facts | {"felt": felt}, gm_facts=gm_facts | cause)


@presents("body")
def body_card(facts: Facts) -> Card:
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
