"""Where faces come from. The rules cannot tell a generator from dice on a table."""

import random
from collections.abc import Sequence
from typing import Protocol

from rules.dice.tree import Sides, faces_of
from rules.messages import DiceError, gettext_noop


class FacesNeeded(DiceError):
    """Real dice ran out: ask for `count` more faces of this die, then roll again with them all."""

    def __init__(self, count: int, sides: Sides) -> None:
        cause = gettext_noop("Still to roll: %(count)sd%(sides)s.")
        super().__init__(cause, count=count, sides=sides)
        self.count = count
        self.sides = sides


class DiceSource(Protocol):
    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        """Throw `count` dice at once. Fate dice show -1, 0 or 1."""


class RandomDice:
    def __init__(self, generator: random.Random) -> None:
        self._generator = generator

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        faces = faces_of(sides)
        return [self._generator.choice(faces) for _ in range(count)]


class EnteredDice:
    """Faces read from real dice, used in the order in which they were entered."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces = list(faces)

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        # Check what was entered first: a typo is better reported before more dice are thrown.
        faces = [_read(face, sides) for face in self._faces[:count]]
        if len(faces) < count:
            raise FacesNeeded(count - len(faces), sides)
        del self._faces[:count]
        return faces

    def finish(self) -> None:
        """Refuse faces that no die asked for: they are a sign of another roll than was meant."""
        if self._faces:
            cause = gettext_noop("More faces were entered than dice rolled. Left over: %(faces)s.")
            raise DiceError(cause, faces=", ".join(map(str, self._faces)))


class SharedDice:
    """One throw per purpose, however often it is read: a sweep is read against each target."""

    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self._thrown: dict[tuple[str, Sides], list[int]] = {}
        self._read: dict[tuple[str, Sides], int] = {}

    def rewind(self) -> None:
        self._read.clear()

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        thrown = self._thrown.setdefault((purpose, sides), [])
        start = self._read.get((purpose, sides), 0)
        if (missing := start + count - len(thrown)) > 0:
            thrown += self._source.roll(missing, sides, purpose)
        self._read[purpose, sides] = start + count
        return thrown[start : start + count]


def _read(face: int, sides: Sides) -> int:
    if face == 0 and sides in (10, 100):
        return int(sides)  # these dice print their highest face as 0 or 00
    if face not in faces_of(sides):
        raise DiceError(gettext_noop("A d%(sides)s cannot show %(face)s."), sides=sides, face=face)
    return face
