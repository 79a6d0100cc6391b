"""The three ways to roll a check and an attack, behind one interface."""

from rules.cores.base import Aim, Check, Core, Grade, Outcome, Step, Throw
from rules.cores.d20 import D20
from rules.cores.two_d6 import TwoD6
from rules.cores.two_d10 import TwoD10
from rules.options import CoreKey, Options

__all__ = ["CORES", "Aim", "Check", "Core", "Grade", "Outcome", "Step", "Throw", "core_of"]

CORES: dict[CoreKey, type[Core]] = {"2d10": TwoD10, "2d6": TwoD6, "d20": D20}


def core_of(options: Options) -> Core:
    return CORES[options.core](options)
