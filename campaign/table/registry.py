"""Importing a module is what registers its actions, cards, sections and panels."""

from collections.abc import Iterable
from importlib import import_module
from pkgutil import iter_modules
from typing import TypeVar

from django.core.exceptions import ImproperlyConfigured

Value = TypeVar("Value")


def load_features(package: str, names: Iterable[str]) -> None:
    """Import each of these modules of the package, and every module under it."""
    for name in names:
        module = import_module(f"{package}.{name}")
        inside = iter_modules(getattr(module, "__path__", ()))
        load_features(module.__name__, (each.name for each in inside))


def enrol(registry: dict[str, Value], name: str, value: Value) -> None:
    """Names are shared by all features, and a second use would silently replace the first."""
    if name in registry:
        raise ImproperlyConfigured(f"The name “{name}” is taken, by {registry[name]!r}.")
    registry[name] = value
