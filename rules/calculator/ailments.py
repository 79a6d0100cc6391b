"""Asks about contagion, disease and radiation."""

from math import floor

from rules.calculator.fields import Amount, Answer, Ask, Natural, Number, exact, missing, named
from rules.disease import NEUTRAL_POWER, Contact, Contagion, damage_left
from rules.durations import MINUTE
from rules.messages import RuleError, gettext_noop
from rules.options import Options
from rules.packs import built_in_pack
from rules.radiation import burn_at, nausea_at, rate, tenths
from rules.successes import needed

MAX_BURNS = 200_000  # More than a year of the fastest source.


class ContagionAsk(Ask):
    contact: Contact | None = None
    filthy: bool = False
    airborne: bool = False
    virulence: Number = 0

    def answer(self) -> Answer:
        risk = Contagion(self.contact or "none", self.filthy, self.airborne, self.virulence)
        # "none" is a row with a figure of its own, unlike a contact that is not given.
        rows = [(row, change) for row, change in risk.demand if self.contact or row != "contact"]
        return {"needed": needed(rows)}


class DiseaseAsk(Ask):
    power: Natural = NEUTRAL_POWER
    damage: Natural
    successes: Natural

    def answer(self) -> Answer:
        left = damage_left(self.damage, self.successes, self.power)
        return {"damage": left, "cured": left == 0}


class RadiationAsk(Ask):
    source: str
    minutes: Amount | None = None

    def answer(self) -> Answer:
        source = named("source", self.source, built_in_pack().radiation_sources)
        lethal = source.after is None
        if self.minutes is None and not lethal:
            raise missing("minutes")
        dose = rate(source, Options()) * exact(self.minutes or 0) * MINUTE
        if floor(dose) > MAX_BURNS:
            cause = gettext_noop("An answer lists at most %(limit)s burns: give fewer “minutes”.")
            raise RuleError(cause, limit=MAX_BURNS)
        nausea = nausea_at(dose)
        return {
            "dose": tenths(dose) / 10,
            "burns": [burn_at(level) for level in range(1, floor(dose) + 1)],
            "nausea": nausea.severity if nausea else None,
            "needed": nausea.needed if nausea else None,
            "dead": lethal,
        }
