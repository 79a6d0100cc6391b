"""What the seats do, at random: talk, roll, and fight the demo's ambush. The table may refuse."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from benchmarks.clients import Json
from benchmarks.faults.seat import HardySeat

GM = 0
SECRET = "Canary"  # In all that only the GM may know.
STURDY = 9999
STATUSES = ("poisoned", "burning", "prone", "anosmic")


def confided_by(seat: int) -> str:
    return f"Psst{seat}"


@dataclass(frozen=True)
class Move:
    name: str
    fields: Json
    mark: str = ""  # A word that the journal must hold once if the move is acknowledged.
    is_tally: bool = False  # It gives one hit point to a creature that nothing else touches.


class Game:
    def __init__(self, gm: HardySeat, chance: random.Random) -> None:
        self.gm, self.chance = gm, chance
        self.view: Json = {}
        self.tally = ""
        self.undoable: list[int] = []
        self._numbers = count()

    async def begin(self) -> None:
        await self.look()
        for number, creature in enumerate(self.view["party"] + self.view["enemies"]):
            named = {"name": f"{SECRET} {number}"} if creature["hidden"] else {}
            sheet = {"creature": creature["id"], "hp_max": STURDY, "gm_notes": SECRET, **named}
            await self._do("edit_sheet", sheet)
            await self._do("adjust_hp", {"creature": creature["id"], "amount": 5000, "way": "set"})
        self.tally = self.view["party"][-1]["id"]
        await self._do("start_fight", {"encounter": self.view["encounters"][0]["id"]})
        await self._do("leave_fight", {"creature": self.tally})
        await self.look()

    async def look(self) -> None:
        self.view = await self.gm.read("table")

    def tally_now(self) -> int:
        return int(self.view["party"][-1]["hp"])

    def move(self, seat: int) -> Move:
        moves: list[Callable[[int], Move]] = [self._roll, self._roll, self._say]
        if seat == GM:
            moves += [self._count, self._afflict, self._undo, *[self._fight] * 12]
        elif self._character(seat) == self.tally:
            moves += [self._count] * 2
        else:
            moves += [self._heal, *[self._fight] * 12 * (self._character(seat) == self._active())]
        return self.chance.choice(moves)(seat)

    async def _do(self, name: str, fields: Json) -> None:
        assert await self.gm.act(name, fields), name

    def _character(self, seat: int) -> str:
        return str(self.view["party"][seat - 1]["id"])

    def _active(self) -> str:
        return str(self.view["fight"]["active"])

    def _anyone(self, seat: int) -> str:
        creatures = self.view["party"][:-1] + self.view["enemies"]
        known = [each["id"] for each in creatures if seat == GM or not each["hidden"]]
        return str(self.chance.choice(known))

    def _words(self, seat: int) -> tuple[str, str, str]:
        """An audience, a text that betrays it, and the text's mark."""
        audience = self.chance.choice(["all", "all", "gm", "blind"])
        mark = f"mark{next(self._numbers)}x"
        secret = {"all": "", "gm": confided_by(seat), "blind": SECRET}[audience]
        return audience, f"{mark} {secret}", mark

    def _roll(self, seat: int) -> Move:
        audience, text, mark = self._words(seat)
        return Move("roll", {"expression": f"2d10 + 1 # {text}", "audience": audience}, mark)

    def _say(self, seat: int) -> Move:
        audience, text, mark = self._words(seat)
        return Move("say", {"text": text, "audience": audience}, mark)

    def _count(self, _seat: int) -> Move:
        return Move(
            "adjust_hp", {"creature": self.tally, "amount": 1, "way": "gain"}, is_tally=True
        )

    def _heal(self, seat: int) -> Move:
        return Move("adjust_hp", {"creature": self._character(seat), "amount": 2, "way": "gain"})

    def _afflict(self, seat: int) -> Move:
        secret = self.chance.random() < 0.3
        fields = {"creature": self._anyone(seat), "status": self.chance.choice(STATUSES)}
        hidden = {"secret": "true", "cause": SECRET} if secret else {}
        return Move("give_status", {**fields, "turns": 2, **hidden})

    def _undo(self, seat: int) -> Move:
        return Move("undo", {"entry": self.undoable.pop()}) if self.undoable else self._say(seat)

    def _fight(self, seat: int) -> Move:
        if seat == GM and (prompts := self.view["prompts"]):
            prompt = prompts.pop()
            if prompt["kind"] == "proposal":
                return Move("decide", {"prompt": prompt["id"], "decision": "waive"})
            return Move("answer_prompt", {"prompt": prompt["id"]})
        if self.chance.random() < 0.4:
            return Move("next_turn", {"moment": self.view["fight"]["moment"]})
        return Move("attack", {"attacker": self._active(), "target": self._anyone(seat)})
