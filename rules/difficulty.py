"""A difficulty written for a d20, at a table that rolls other dice."""

from fractions import Fraction
from typing import NamedTuple

from rules.cores import Core
from rules.modifiers import Modifier

D20 = 20
EDGES = (0, -1, 1, -2, 2)


class Fitted(NamedTuple):
    difficulty: int | None
    edge: int = 0  # What stands for it, on a core whose checks have no difficulty.


def fitted(core: Core, written: int | None) -> Fitted:
    """What gives a creature with no modifier the odds nearest to those that it had on a d20.

    Past 20 it had none: each further point then calls for one more point of modifier, as it did.
    """
    if written is None or (core.sides, core.kept) == (D20, 1):
        return Fitted(written)
    reachable = max(1, min(D20, written))
    wanted = Fraction(D20 + 1 - reachable, D20)
    if core.difficulty is None:
        choices = [Fitted(None, edge) for edge in EDGES]
    else:
        choices = [Fitted(goal) for goal in range(core.kept, core.kept * core.sides + 1)]
    nearest = min(choices, key=lambda choice: abs(_chance(core, choice) - wanted))
    if nearest.difficulty is None:
        return nearest
    return Fitted(nearest.difficulty + max(0, written - D20))


def _chance(core: Core, choice: Fitted) -> Fraction:
    odds = core.check_odds([Modifier("situation", "", 0, choice.edge)], choice.difficulty)
    return sum((chance for grade, chance in odds.items() if core.saves(grade)), Fraction())
