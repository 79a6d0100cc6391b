"""The dice of one action: the server's, real ones, or those of the result being corrected."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NotRequired, TypedDict

from campaign.table.models import Facts
from rules.dice import DiceSource, EnteredDice, RandomDice, Sides

SERVERS_DICE = RandomDice(secrets.SystemRandom())


class RecordedDice:
    """Each throw is kept with its purpose, which is how a correction finds it again."""

    def __init__(self, faces: Sequence[int] | None, source: DiceSource | None = None) -> None:
        self.source = source or SERVERS_DICE
        self.entered = None if faces is None else EnteredDice(faces)
        self._by_hand = True
        self.throws: list[Facts] = []
        self.asking = ""  # Whose die comes next, for the keypad, where that is not obvious.
        self.real = False  # Whether the latest throw was.
        self._reused: dict[tuple[str, Sides], list[tuple[int, bool]]] = {}

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        stock = self._reused.get((purpose, sides), [])
        thrown, stock[:count] = stock[:count], []
        if missing := count - len(thrown):
            source = self.entered if self.entered and self._by_hand else self.source
            real = source is self.entered
            thrown += [(face, real) for face in source.roll(missing, sides, purpose)]
        faces, self.real = [face for face, _ in thrown], any(real for _, real in thrown)
        self.throws.append({"purpose": purpose, "sides": sides, "faces": faces, "real": self.real})
        return faces

    def put_real_dice_away(self) -> None:
        """The server throws the next dice, and those after them, which would betray the result."""
        if self._by_hand:
            self.entered = None

    def reuse(self, throws: Iterable[Facts]) -> None:
        for throw in throws:
            stock = self._reused.setdefault((throw["purpose"], throw["sides"]), [])
            stock += [(face, throw["real"]) for face in throw["faces"]]

    def unused(self) -> list[Facts]:
        return [
            {"purpose": purpose, "sides": sides, "faces": [face], "real": real}
            for (purpose, sides), stock in self._reused.items()
            for face, real in stock
        ]

    def holds(self, purpose: str) -> bool:
        return any(stock for (kept_for, _), stock in self._reused.items() if kept_for == purpose)

    @contextmanager
    def thrown_for(self, name: str, *, by_hand: bool = True) -> Iterator[None]:
        """Dice for another creature. Without `by_hand`, the server throws them."""
        former = self._by_hand, self.asking
        self._by_hand, self.asking = self._by_hand and by_hand, name
        yield  # A refusal passes through with the name still set, for the keypad.
        self._by_hand, self.asking = former


class Die(TypedDict):
    """One die on a card."""

    sides: Sides
    face: int
    kept: bool
    mark: NotRequired[str]


def die_facts(face: int, sides: int = 6) -> Die:
    return {"sides": sides, "face": face, "kept": True}
