"""The only exceptions that leave this package."""

from rules.dice.tree import Sides
from rules.messages import RuleError, gettext_noop


class DiceError(RuleError):
    """A formula, or a face of a real die, that is refused."""


class FacesNeeded(DiceError):
    """Real dice ran out: ask for `count` more faces of this die, then roll again with them all."""

    def __init__(self, count: int, sides: Sides) -> None:
        super().__init__(
            gettext_noop("Still to roll: %(count)sd%(sides)s."), count=count, sides=sides
        )
        self.count = count
        self.sides = sides
