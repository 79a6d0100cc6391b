"""Asks about loot, rest and the night."""

from abc import abstractmethod

from rules.calculator.faces import Faces
from rules.calculator.fields import Answer, Ask, Dice
from rules.loot import roll_loot
from rules.night import rest, roll_night
from rules.packs import built_in_pack


class TableAsk(Ask):
    """A rule that reads dice and nothing else."""

    dice: Dice

    @abstractmethod
    def read(self, dice: Faces) -> Answer: ...

    def answer(self) -> Answer:
        dice = Faces("dice", self.dice)
        answer = self.read(dice)
        dice.finish()
        return answer


class LootAsk(TableAsk):
    def read(self, dice: Faces) -> Answer:
        return {"picks": roll_loot(dice).picks}


class RestAsk(TableAsk):
    def read(self, dice: Faces) -> Answer:
        return {"healed": rest(dice).healed}


class NightAsk(TableAsk):
    def read(self, dice: Faces) -> Answer:
        draw = roll_night(built_in_pack().night_events, dice).draw
        return {"event": draw.event.key if draw else None}
