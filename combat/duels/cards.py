"""How a duel reads. A hidden attacker has no name and no dice."""

from django.utils.translation import gettext

from campaign.creatures.sheets.working import roll_lines
from campaign.table.cards import Card, presents
from campaign.table.models import Facts
from campaign.table.wording import bold, phrase


@presents("duel_begun")
def duel_begun_card(facts: Facts) -> Card:
    rolled = "dice" in facts
    return Card(
        phrase(gettext("%(who)s assails the mind of %(victim)s"), **_names(facts)),
        dice=facts.get("dice", ()),
        working=roll_lines(facts) if rolled else (),
        topics=["duel"],
    )


@presents("duel")
def duel_card(facts: Facts) -> Card:
    working = [
        phrase("%(victim)s · %(line)s", line=line, **_names(facts)) for line in roll_lines(facts)
    ]
    if assault := facts["assault"]:
        working += [
            phrase("%(who)s · %(line)s", line=line, **_names(facts)) for line in roll_lines(assault)
        ]
    if facts.get("left_to_gm"):
        cause = gettext(
            "%(who)s should lose a turn and hide. The table would see it, so that is left to you."
        )
        working.append(phrase(cause, **_names(facts)))
    return Card(
        phrase(gettext("%(victim)s fights for their mind"), **_names(facts)),
        dice=facts["dice"],
        result=gettext("Overcome") if facts["lost"] else gettext("Holds firm"),
        tone="bad" if facts["lost"] else "good",
        working=working,
        topics=["duel"],
    )


def _names(facts: Facts) -> Facts:
    return {"who": bold(facts["who"] or gettext("Something")), "victim": bold(facts["victim"])}
