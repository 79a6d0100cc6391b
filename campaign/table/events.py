"""How a layer calls the ones built on it, which it may not import.

It declares an event with a function that has no body, and calls it. Others listen.
"""

from collections.abc import Callable
from typing import Any, Generic, ParamSpec, TypeVar, cast

from django.core.exceptions import ImproperlyConfigured

from campaign.table.registry import enrol

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

EVENTS: dict[str, "Event[..., Any]"] = {}


class Event(Generic[Arguments, Answer]):
    def __init__(self, signature: Callable[Arguments, Answer]) -> None:
        self.name = signature.__name__
        self.listeners: dict[int, Callable[Arguments, Answer]] = {}
        enrol(EVENTS, self.name, cast(Any, self))

    def listen(
        self, order: int = 0
    ) -> Callable[[Callable[Arguments, Answer]], Callable[Arguments, Answer]]:
        """Lower orders are called first. No two may share one, so imports never decide."""

        def register(listener: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
            if order in self.listeners:
                raise ImproperlyConfigured(f"Two listeners of “{self.name}” have order {order}.")
            self.listeners = dict(sorted({**self.listeners, order: listener}.items()))
            return listener

        return register

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> list[Answer]:
        return [listener(*args, **kwargs) for listener in self.listeners.values()]

    def ask(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        """For a question that exactly one feature answers."""
        (listener,) = self.listeners.values()
        return listener(*args, **kwargs)


event = Event
