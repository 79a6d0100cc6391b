"""Hit points lost with a severity, and how they read."""

from typing import TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.creatures.sheets.health import HpFacts, change_hp, hp_line
from campaign.creatures.sheets.models import Creature
from campaign.table.play import Play
from campaign.table.wording import signed
from rules.packs import Severity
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
        None: _("%s HP") % signed(-count),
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
