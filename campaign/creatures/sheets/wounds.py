"""Hit points lost outside an attack, past any defence, and the wounds that they leave."""

from functools import partial
from typing import TypedDict

from django.utils.translation import gettext, ngettext

from campaign.creatures.sheets import access
from campaign.creatures.sheets.health import HpFacts, change_hp, hp_line
from campaign.creatures.sheets.models import Creature
from campaign.table.cards import Card, entry_kind
from campaign.table.play import Play
from campaign.table.wording import bold, in_language, phrase, signed
from rules.packs import Severity, Status, Text
from rules.wounds import wound_modifier


class Harm(TypedDict, total=False):
    who: str
    amount: int
    severity: Severity | None
    hp: HpFacts


def wounds_words(severity: str | None, count: int) -> str:
    return {
        "scratch": ngettext("%d scratch", "%d scratches", count) % count,
        "concussion": ngettext("%d concussion", "%d concussions", count) % count,
        "wound": ngettext("%d wound", "%d wounds", count) % count,
        "lesion": ngettext("%d lesion", "%d lesions", count) % count,
        None: gettext("%s HP") % signed(-count),
    }[severity]


def modifier_of_wounds(creature: Creature) -> int:
    return wound_modifier(creature.wounds, creature.hp, creature.hp_max)


def harm(
    play: Play, creature: Creature, amount: int, severity: Severity | None
) -> tuple[Harm, Harm]:
    """Take the hit points, ignoring defence. Gives the facts for players, and those for the GM."""
    change = change_hp(play, creature, -amount, severity=severity)
    facts = Harm(who=creature.name, amount=amount, severity=severity, hp=change.shown)
    return facts, facts | {"hp": change.for_gm}


def harm_result(facts: Harm) -> str:
    return wounds_words(facts["severity"], facts["amount"]) if facts.get("amount") else ""


def harm_lines(facts: Harm) -> list[str]:
    return [hp_line(facts["hp"])] if facts.get("amount") else []


def hurt(play: Play, creature: Creature, status: Status, amount: int) -> None:
    """The hit points that a status takes."""
    change = change_hp(play, creature, -amount)
    told = partial(tick, who=creature.name, key=status.key, name=status.name)
    # The amount that fells an enemy may be all the hit points that it had, which are a secret.
    shown = told(amount=None if creature.is_enemy and not creature.hp else amount, hp=change.shown)
    play.tell(shown, access.onlookers(creature), for_gm=told(amount=amount, hp=change.for_gm))


@entry_kind("tick")
def tick(*, who: str, key: str, name: Text, amount: int | None, hp: HpFacts) -> Card:
    return Card(
        phrase(
            gettext("%(who)s suffers: %(status)s"), who=bold(who), status=bold(in_language(name))
        ),
        result=gettext("%s HP") % signed(-amount) if amount else "",
        tone="bad",
        working=[hp_line(hp)],
        topics=[f"status-{key}"],
    )
