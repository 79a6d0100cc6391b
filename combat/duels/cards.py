"""How a duel reads. A hidden attacker has no name and no dice."""

from typing import Unpack

from django.utils.translation import gettext

from campaign.creatures.sheets.working import RollFacts, roll_lines
from campaign.table.cards import Card, entry_kind
from campaign.table.wording import bold, phrase


@entry_kind("duel_begun")
def duel_begun(*, who: str | None, victim: str, **roll: Unpack[RollFacts]) -> Card:
    return Card(
        phrase(gettext("%(who)s assails the mind of %(victim)s"), **_names(who, victim)),
        dice=roll.get("dice", ()),
        working=roll_lines(roll) if "dice" in roll else (),
        topics=["duel"],
    )


@entry_kind("duel")
def duel(
    *,
    who: str | None,
    victim: str,
    assault: RollFacts | None,
    lost: bool,
    left_to_gm: bool = False,
    **roll: Unpack[RollFacts],
) -> Card:
    names = _names(who, victim)
    working = [phrase("%(victim)s · %(line)s", line=line, **names) for line in roll_lines(roll)]
    if assault:
        working += [phrase("%(who)s · %(line)s", line=it, **names) for it in roll_lines(assault)]
    if left_to_gm:
        cause = gettext(
            "%(who)s should lose a turn and hide. The table would see it, so that is left to you."
        )
        working.append(phrase(cause, **names))
    return Card(
        phrase(gettext("%(victim)s fights for their mind"), **names),
        dice=roll["dice"],
        result=gettext("Overcome") if lost else gettext("Holds firm"),
        tone="bad" if lost else "good",
        working=working,
        topics=["duel"],
    )


def _names(who: str | None, victim: str) -> dict[str, str]:
    return {"who": bold(who or gettext("Something")), "victim": bold(victim)}
