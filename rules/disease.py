"""Contagion, and the course of a disease."""

from dataclasses import dataclass
from typing import Literal

from rules.durations import DAY
from rules.successes import Demand

Contact = Literal["none", "brief", "prolonged", "intimate"]

CONTACTS: dict[Contact, int] = {"none": -2, "brief": 1, "prolonged": 2, "intimate": 4}
CONTAGION_BASE = 4
FILTH = 4
AIRBORNE = 4
NEUTRAL_POWER = 4
RECOVERY = DAY


@dataclass(frozen=True)
class Contagion:
    contact: Contact
    filthy: bool = False
    airborne: bool = False
    virulence: int = 0

    @property
    def demand(self) -> Demand:
        rows = [
            ("contact", CONTACTS[self.contact]),
            ("filthy", FILTH * self.filthy),
            ("airborne", AIRBORNE * self.airborne),
            ("virulence", self.virulence),
        ]
        return [("base", CONTAGION_BASE), *(row for row in rows if row[1])]


def against_power(successes: int, power: int) -> int:
    return max(0, successes - (power - NEUTRAL_POWER)) if successes else 0


def damage_left(damage: int, successes: int, power: int) -> int:
    """What this takes off stays off, and at 0 the disease is over."""
    return max(0, damage - against_power(successes, power) // 2)
