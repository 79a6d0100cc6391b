"""What light, or the lack of it, does to a roll."""

from collections.abc import Iterable
from typing import Literal

from rules.packs import ModifyRolls

Light = Literal["bright", "dim", "dark"]

DARKEST_FIRST: tuple[Light, ...] = ("dark", "dim", "bright")


def brightest(lights: Iterable[Light]) -> Light:
    return max(lights, key=DARKEST_FIRST.index)


def gloom(light: Light, *, dim_needs_sight: bool) -> ModifyRolls | None:
    """For a creature with neither darkvision nor blindsight."""
    if light == "dark":
        return ModifyRolls(effect="modify", when="sight", edge=-2)
    if light == "dim":
        return ModifyRolls(effect="modify", when="sight" if dim_needs_sight else "roll", edge=-1)
    return None
