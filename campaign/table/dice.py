"""The dice of one action: the server's, real ones, or those that it threw the first time."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NotRequired, TypedDict

from campaign.table.models import Facts
from rules.dice import DiceSource, EnteredDice, RandomDice, Sides

SERVERS_DICE = RandomDice(secrets.SystemRandom())

Stocks = dict[tuple[str, Sides], list[tuple[int, bool]]]  # By purpose: faces, and which are real.


class RecordedDice:
    """Each throw is kept with its purpose, which is how a replay finds it again."""

    def __init__(self, source: DiceSource | None = None) -> None:
        self.source = source or SERVERS_DICE
        self.entered: EnteredDice | None = None
        # Whether real dice were chosen. A replay goes by that too, though nobody enters any.
        self.are_real = False
        self._by_hand = True
        self.throws: list[Facts] = []
        self.asking = ""  # Whose die comes next, for the keypad, where that is not obvious.
        self.real = False  # Whether the latest throw was.
        self.is_reading = False  # If an error stops the action, whether the entered faces did.
        self.part = 0  # See `Play.part`.
        self._reused: Stocks = {}
        self._owner = ""

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        purpose += self._owner
        stock = self._reused.get((purpose, sides), [])
        thrown, stock[:count] = stock[:count], []
        if missing := count - len(thrown):
            source = self.entered if self.entered and self._by_hand else self.source
            real = self.is_reading = source is self.entered
            thrown += [(face, real) for face in source.roll(missing, sides, purpose)]
            self.is_reading = False
        faces, self.real = [face for face, _ in thrown], any(real for _, real in thrown)
        throw = {"purpose": purpose, "sides": sides, "faces": faces, "real": self.real}
        self.throws.append(throw | {"part": self.part} if self.part else throw)
        return faces

    def put_real_dice_away(self) -> None:
        """The server throws the next dice, and those after them, which would betray the result."""
        if self._by_hand:
            self.entered, self.are_real = None, False

    def reuse(self, throws: Iterable[Facts]) -> None:
        """A later call adds, for each purpose, only the dice beyond those already given."""
        given: Stocks = defaultdict(list)
        for throw in throws:
            given[throw["purpose"], throw["sides"]] += [
                (it, throw["real"]) for it in throw["faces"]
            ]
        for key, faces in given.items():
            stock = self._reused.setdefault(key, [])
            stock += faces[len(stock) :]

    def unused(self) -> list[Facts]:
        """They belong to no part, and are kept in case the action needs them again."""
        return [
            {"purpose": purpose, "sides": sides, "faces": [face], "real": real, "part": -1}
            for (purpose, sides), stock in self._reused.items()
            for face, real in stock
        ]

    def holds(self, purpose: str) -> bool:
        purpose += self._owner
        return any(stock for (kept_for, _), stock in self._reused.items() if kept_for == purpose)

    @contextmanager
    def thrown_for(self, name: str, *, by_hand: bool = True) -> Iterator[None]:
        """Dice for another creature. Without `by_hand`, the server throws them."""
        former = self._by_hand, self.asking
        self._by_hand, self.asking = self._by_hand and by_hand, name
        yield  # A refusal passes through with the name still set, for the keypad.
        self._by_hand, self.asking = former

    @contextmanager
    def kept_apart(self, owner: str) -> Iterator[None]:
        """The purposes of these dice name their owner, so that no replay gives them to another."""
        former, self._owner = self._owner, f":{owner}"
        yield
        self._owner = former


class Die(TypedDict):
    """One die on a card."""

    sides: Sides
    face: int
    kept: bool
    mark: NotRequired[str]


def die_facts(face: int, sides: int = 6) -> Die:
    return {"sides": sides, "face": face, "kept": True}
