"""The faces of an ask, handed to the rules as if they were being thrown."""

from collections.abc import Sequence

from rules.dice import EnteredDice, FacesNeeded, Sides
from rules.messages import RuleError, gettext_noop


class Faces:
    """One field of an ask, which its refusals name."""

    def __init__(self, field: str, faces: Sequence[int]) -> None:
        self._field = field
        self._given = len(faces)
        self._used = 0
        self._dice = EnteredDice(faces)

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        self._used += count
        try:
            return self._dice.roll(count, sides, purpose)
        except FacesNeeded as needed:
            cause = gettext_noop("“%(field)s” has too few faces: add %(count)sd%(sides)s.")
            raise RuleError(cause, field=self._field, count=needed.count, sides=sides) from needed

    def finish(self) -> None:
        if self._given > self._used:
            cause = gettext_noop("“%(field)s” has too many faces: this roll takes %(count)s.")
            raise RuleError(cause, field=self._field, count=self._used)


class FacesByPurpose:
    def __init__(self, **fields: Faces) -> None:
        self._fields = fields

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        return self._fields[purpose].roll(count, sides, purpose)
