"""The successes that survival and orientation need, row by row."""

from dataclasses import dataclass
from typing import Literal

from rules.successes import Demand

Weather = Literal["clear", "overcast", "poor", "terrible", "extreme"]
Gear = Literal["none", "partial", "full"]
Food = Literal["none", "rations", "lacking"]  # "none": neither row applies.

SURVIVAL_WEATHER: dict[Weather, int] = {
    "clear": 0, "overcast": 0, "poor": 1, "terrible": 2, "extreme": 4,
}  # fmt: skip
ORIENTATION_WEATHER: dict[Weather, int] = {
    "clear": -1, "overcast": 0, "poor": 2, "terrible": 4, "extreme": 4,
}  # fmt: skip
GEAR: dict[Gear, int] = {"none": 0, "partial": -1, "full": -2}
FOOD: dict[Food, int] = {"none": 0, "rations": -2, "lacking": 1}
BAD_SEASON = 2
TOUGH_FROM = 3
MOST_SCRATCHES = 3
ORIENTATION_BASE = 4


@dataclass(frozen=True)
class Hardship:
    terrain: int  # The successes that the terrain needs by itself.
    weather: Weather = "overcast"
    gear: Gear = "none"
    food: Food = "none"
    clothes: int = 0
    long_journey: int = 0
    toxic: int = 0
    bad_season: bool = False
    constitution: int = 0
    wound_modifier: int = 0

    @property
    def demand(self) -> Demand:
        rows = [
            ("weather", SURVIVAL_WEATHER[self.weather]),
            ("gear", GEAR[self.gear]),
            (self.food, FOOD[self.food]),
            ("clothes", self.clothes),
            ("long_journey", self.long_journey),
            ("toxic", self.toxic),
            ("bad_season", BAD_SEASON * self.bad_season),
            ("toughness", -(self.constitution >= TOUGH_FROM)),
            ("wounded", self.wound_modifier),
        ]
        return [("terrain", self.terrain), *(row for row in rows if row[1])]


def scratches(successes: int, needed: int) -> int:
    return min(MOST_SCRATCHES, max(0, needed - successes))


@dataclass(frozen=True)
class Bearings:
    weather: Weather = "overcast"
    gps: bool = False
    compass: bool = False
    map: bool = False
    familiar: bool = False

    @property
    def demand(self) -> Demand:
        rows = [
            ("gps", -2) if self.gps else ("compass", -self.compass),
            ("map", -self.map),
            ("familiar", -self.familiar),
            ("weather", ORIENTATION_WEATHER[self.weather]),
        ]
        return [("base", ORIENTATION_BASE), *(row for row in rows if row[1])]
