"""Importing a module is what registers its actions, cards, sections and panels."""

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules


def load_features(package: str, names: Iterable[str]) -> None:
    """Import each of these modules of the package, and every module under it."""
    for name in names:
        module = import_module(f"{package}.{name}")
        inside = iter_modules(getattr(module, "__path__", ()))
        load_features(module.__name__, (each.name for each in inside))
