"""Asks about life outside a fight: loot, the night, travel, hazards, survival and ailments."""

from fractions import Fraction
from functools import partial
from math import floor
from typing import Annotated, ClassVar

from pydantic import Field

from rules.air import gasping_rounds, held_breath_seconds
from rules.calculator.fields import Answer, Ask, Dice, Faces, Number, named
from rules.disease import NEUTRAL_POWER, Contact, Contagion, damage_left
from rules.durations import MINUTE
from rules.loot import roll_loot
from rules.messages import RuleError, gettext_noop
from rules.movement import fall_dice, jump
from rules.night import rest, roll_night
from rules.options import Options
from rules.packs.built_in import built_in_pack
from rules.privation import Need, stage
from rules.radiation import burn_at, nausea_at, rate, tenths
from rules.successes import Method, from_pool, from_total, needed
from rules.survival import Bearings, Food, Gear, Hardship, Weather
from rules.travel import PaceKey, Unit, distance

MAX_BURNS = 200_000  # More than a year of the fastest source.
Natural = Annotated[int, Field(ge=0, le=999)]
# Of time or distance. The limit is some nineteen centuries of minutes.
Amount = Annotated[float, Field(ge=0, le=10**9)]
Picked = Annotated[int, Field(ge=0, le=4)]  # A row whose figure the GM picks.


def exact(amount: float) -> Fraction:
    """The decimal as it was written: the float nearest to 0.3 is just under it."""
    return Fraction(str(amount))


def missing(field: str) -> RuleError:
    return RuleError(gettext_noop("“%(field)s” is missing."), field=field)


class LootAsk(Ask):
    dice: Dice

    def answer(self) -> Answer:
        return {"picks": Faces("dice", self.dice).used_by(roll_loot).picks}


class RestAsk(Ask):
    dice: Dice

    def answer(self) -> Answer:
        return {"healed": Faces("dice", self.dice).used_by(rest).healed}


class NightAsk(Ask):
    dice: Dice

    def answer(self) -> Answer:
        night = Faces("dice", self.dice).used_by(partial(roll_night, built_in_pack().night_events))
        return {"event": night.draw.event.key if night.draw else None}


class TravelAsk(Ask):
    pace: PaceKey = "normal"
    unit: Unit
    count: Amount = 1
    difficult: bool = False
    climbing: bool = False
    swimming: bool = False
    crawling: bool = False

    def answer(self) -> Answer:
        crawling = self.climbing or self.swimming or self.crawling
        metres = distance(
            self.pace, self.unit, exact(self.count), difficult=self.difficult, crawling=crawling
        )
        return {"metres": float(metres)}


class JumpAsk(Ask):
    score: Natural
    run_up: bool = True

    def answer(self) -> Answer:
        reach = jump(self.score, run_up=self.run_up)
        return {"long_m": float(reach.long), "high_m": float(reach.high)}


class FallAsk(Ask):
    metres: Amount

    def answer(self) -> Answer:
        dice = fall_dice(self.metres)
        return {"d6": dice, "prone": dice > 0}


class BreathAsk(Ask):
    con: Number = 0

    def answer(self) -> Answer:
        return {"hold_seconds": held_breath_seconds(self.con), "rounds": gasping_rounds(self.con)}


class PrivationAsk(Ask):
    need: ClassVar[Need]
    days: Amount
    con: Number = 0

    def answer(self) -> Answer:
        return {"stage": stage(self.need, self.days, self.con)}


class HungerAsk(PrivationAsk):
    need = "hunger"


class ThirstAsk(PrivationAsk):
    need = "thirst"


class SuccessesAsk(Ask):
    method: Method | None = None
    total: Number | None = None
    dice: list[Annotated[int, Field(ge=1, le=6)]] | None = None

    def answer(self) -> Answer:
        method = self.method or ("core" if self.dice is None else "pool")
        stray = "dice" if method == "core" else "total"
        if getattr(self, stray) is not None:
            cause = gettext_noop("The method “%(method)s” takes no “%(field)s”.")
            raise RuleError(cause, method=method, field=stray)
        if self.total is not None:
            return {"successes": from_total(self.total)}
        if not self.dice:
            raise missing("total" if method == "core" else "dice")
        return {"successes": from_pool(self.dice)}


class SurvivalAsk(Ask):
    terrain: str
    weather: Weather = "overcast"
    gear: Gear = "none"
    food: Food = "none"
    clothes: Picked = 0
    long_journey: Picked = 0
    toxic: Picked = 0
    bad_season: bool = False
    con: Number = 0
    wound_modifier: Annotated[int, Field(ge=0, le=3)] = 0

    def answer(self) -> Answer:
        terrain = named("terrain", self.terrain, built_in_pack().terrains)
        rows = self.model_dump(exclude={"terrain", "con"})
        return {"needed": needed(Hardship(terrain.survival, constitution=self.con, **rows).demand)}


class OrientationAsk(Ask):
    weather: Weather = "overcast"
    gps: bool = False
    compass: bool = False
    map: bool = False
    familiar: bool = False

    def answer(self) -> Answer:
        return {"needed": needed(Bearings(**self.model_dump()).demand)}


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
