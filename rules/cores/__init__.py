"""The ways to roll a check and an attack, behind one interface. Each is a module here."""

from collections.abc import Iterator
from importlib import import_module
from inspect import getmembers, isabstract, isclass
from pkgutil import iter_modules

from rules.cores.base import Aim, Check, Core, DamageStep, Grade, Outcome, Throw
from rules.options import CoreKey, Options

__all__ = ["CORES", "Aim", "Check", "Core", "DamageStep", "Grade", "Outcome", "Throw", "core_of"]


def _every_core() -> Iterator[type[Core]]:
    for module in iter_modules(__path__):
        for _name, each in getmembers(import_module(f"{__name__}.{module.name}"), isclass):
            if issubclass(each, Core) and not isabstract(each):
                yield each


CORES: dict[CoreKey, type[Core]] = {
    each.key: each for each in sorted(_every_core(), key=lambda core: core.key)
}


def core_of(options: Options) -> Core:
    return CORES[options.core](options)
