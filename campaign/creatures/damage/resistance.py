"""How much of some damage a creature feels. Every source of typed damage comes through here."""

from collections.abc import Collection

from django.utils.translation import gettext

from campaign.creatures.sheets.models import Creature
from rules.resistance import Felt, Tolerance, after_tolerance, tolerance


def tolerance_of(creature: Creature, types: Collection[str]) -> Tolerance:
    types = [key for key in types if key]
    if not types:
        return ""
    return tolerance(
        types,
        immune=[key for key in types if f"type-{key}" in creature.immunities],
        resistant=creature.resistances,
        vulnerable=creature.vulnerabilities,
    )


def felt_by(creature: Creature, amount: int, types: Collection[str]) -> Felt:
    how = tolerance_of(creature, types)
    return Felt(after_tolerance(amount, how), how)


def tolerance_words(how: str) -> str:
    return {
        "immune": gettext("immune"),
        "resistant": gettext("resistance"),
        "vulnerable": gettext("vulnerability"),
        "both": gettext("resistance and vulnerability"),
    }.get(how, "")
