"""What a seat sees. Features add sections, each listing the fields that it lets out.

Templates and the API get these plain values and never a model, so hidden is the default.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, NoReturn, TypeVar, cast
from weakref import WeakValueDictionary

from django.utils.translation import get_language

from campaign.table import presence
from campaign.table.hiding import without_hidden
from campaign.table.models import Facts, Seat
from campaign.table.registry import enrol
from campaign.table.state.remembering import SeatNeeded, reads_outside, remembered
from campaign.table.state.rows import current, layout_of, subclass_of
from campaign.table.state.storage import held_seat

Function = TypeVar("Function", bound=Callable[..., Any])
Value = TypeVar("Value")

_views: WeakValueDictionary[Hashable, "View"] = WeakValueDictionary()


class View:
    """Who is looking, and in which language. Sections are read from the current state.

    There is one object for each, so views compare and hash by identity, which is fast.
    """

    seat: Seat
    language: str
    audience: "View"  # That of all the seats of this role.

    def __new__(cls, seat: Seat, language: str = "") -> "View":
        language = language or get_language() or ""
        audience = _audience(seat.role, language)
        if isinstance(seat, _AnySeat):
            return audience
        key = audience, seat.campaign_id, seat.pk
        if (view := _views.get(key)) is None:
            view = object.__new__(cls)
            view.seat, view.language, view.audience = held_seat(seat), language, audience
            _views[key] = view
        return view

    def __getitem__(self, name: str) -> Any:
        return SECTIONS[name].read(self)

    def some(self, *names: str) -> Facts:
        return {name: self[name] for name in names}

    def as_json(self) -> Facts:
        return self.some(*seated_sections())


def per_audience(function: Function) -> Function:
    """Like `remembered`, for a function whose first argument is a view.

    It runs once for all the seats of a role and language, through a seat that is nobody's. If it
    asks that seat for more than its role, it runs for each seat instead.
    """
    shared = remembered(function)

    @wraps(function)
    def call(view: View, *arguments: Any) -> Any:
        try:
            return shared(view.audience, *arguments)
        except SeatNeeded:
            if view is view.audience:
                raise
        return shared(view, *arguments)

    return cast(Function, call)


def _needs_the_seat(*_arguments: object) -> NoReturn:
    raise SeatNeeded


_AnySeat = subclass_of(
    Seat,
    dict.fromkeys({"pk", *layout_of(Seat).fields} - {"role"}, property(_needs_the_seat))
    | dict.fromkeys(("__eq__", "__ne__", "__hash__"), _needs_the_seat)
    | {"campaign": property(lambda _seat: current.state.campaign)}
    | {"campaign_id": property(lambda _seat: current.state.campaign.pk)},
)


@cache
def _audience(role: str, language: str) -> View:
    view, seat = object.__new__(View), object.__new__(_AnySeat)
    vars(seat)["role"] = role
    view.seat, view.language, view.audience = seat, language, view
    return view


@dataclass(frozen=True)
class Section:
    read: Callable[[View], Any]
    page_only: bool  # No part of the API.


SECTIONS: dict[str, Section] = {}


def section(name: str, *, page_only: bool = False) -> Callable[[Function], Function]:
    """A `per_audience` value that panels and the API ask for by name, and other code by calling it.

    For anyone but the GM, its texts lose their hidden parts.
    """

    def register(build: Function) -> Function:
        @per_audience
        @wraps(build)
        def read(view: View) -> Any:
            return as_shown_to(view, name, build(view))

        enrol(SECTIONS, name, Section(read, page_only))
        return cast(Function, read)

    return register


@remembered
def latest_work(view: View) -> dict[Hashable, Any]:
    """Where a view's last results wait to spare the next ones some work. Check them before use."""
    return {}


def as_shown_to(view: View, name: str, value: Value) -> Value:
    """Without its hidden parts, but for the GM. It costs only what has changed under that name."""
    if view.seat.is_gm:
        return value
    work = latest_work(view)
    shown = without_hidden(value, *work.get(name, ()))
    work[name] = value, shown
    return shown


def seated_sections() -> list[str]:
    return [name for name, each in SECTIONS.items() if not each.page_only]


@section("campaign")
def campaign_section(view: View) -> dict[str, str]:
    return {"id": str(view.seat.campaign_id), "name": view.seat.campaign.name}


@section("seat")
def seat_section(view: View) -> dict[str, str]:
    return {"id": str(view.seat.id), "role": view.seat.role, "name": view.seat.name}


@section("online")
def online_section(view: View) -> list[str]:
    if not view.seat.is_gm:
        return []
    reads_outside()
    return presence.online(view.seat.campaign_id)
