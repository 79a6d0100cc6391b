"""What a table may change: its core, its modules, and the rulings marked ⚙."""

from dataclasses import dataclass
from typing import Literal

CoreKey = str  # One of `rules.cores.CORES`.


@dataclass(frozen=True)
class Options:
    core: CoreKey = "2d10"
    damage_types: bool = True
    statuses: bool = True
    night: bool = True
    travel: bool = True
    survival: bool = True
    hunger: bool = True
    thirst: bool = True
    hazards: bool = True
    disease: bool = True
    radiation: bool = True
    critical: Literal["double", "double_ten", "nineteen", "gm"] = "double"
    at_zero: Literal["down", "dead", "saves"] = "down"
    or_dies: Literal["dies", "zero"] = "dies"
    ranged_riposte: bool = True
    partial_saves: bool = True
    d20_edge: Literal["strongest", "sum"] = "strongest"
    loot: Literal["party", "player"] = "party"
    enemy_saves: Literal["automatic", "asked"] = "automatic"
    successes: Literal["core", "pool"] = "core"
    survivors: Literal["each", "guide"] = "each"
    dim_light: Literal["all", "sight"] = "all"
    meals: Literal["automatic", "by_hand"] = "automatic"
    fallout_unit: Literal["minute", "hour", "day"] = "minute"
    dump_unit: Literal["hour", "minute", "day"] = "hour"
    damage_lines: bool = True  # Otherwise a damage type only names the damage.
    rest: Literal["die", "full"] = "die"
    looting: Literal["die", "free"] = "die"
    grouped_turns: bool = False
    shelter: Literal["dome", "tent"] = "dome"
    look: Literal["night", "dusk", "ash"] = "night"
