"""What an armour class is worth on a core that has none."""

from rules.cores import Core
from rules.cores.d20 import D20


def defence_in(armour_class: int, agility: int) -> int:
    """On a d20. It is below 0 for a creature that is easier to hit than its agility makes it."""
    return armour_class - D20.bare_goal - agility


def scale_of(core: Core) -> tuple[int, int]:
    """How many points of a d20's defence make one, and the most that they can make."""
    return (3, 3) if core.rolls_damage else (2, 5)


def scaled_defence(core: Core, on_a_d20: int) -> int:
    """A d20's defence only makes a hit rarer. Elsewhere it comes off every blow, so it shrinks."""
    if core.dodges:
        return on_a_d20
    step, most = scale_of(core)
    return max(0, min(most, (on_a_d20 + step // 2) // step))
