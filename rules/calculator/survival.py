"""Asks about counting successes, and how many survival and orientation need."""

from typing import Annotated

from pydantic import Field

from rules.calculator.fields import Answer, Ask, Number, missing, named
from rules.messages import RuleError, gettext_noop
from rules.packs import built_in_pack
from rules.successes import Method, from_pool, from_total, needed
from rules.survival import Bearings, Food, Gear, Hardship, Weather

Picked = Annotated[int, Field(ge=0, le=4)]  # A row whose figure the GM picks.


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
