"""Asks about travel, jumps, falls, air, hunger and thirst."""

from typing import ClassVar

from rules.air import gasping_rounds, held_breath_seconds
from rules.calculator.fields import Amount, Answer, Ask, Natural, Number, exact
from rules.movement import fall_dice, jump
from rules.privation import Need, stage
from rules.travel import PaceKey, Unit, distance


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
