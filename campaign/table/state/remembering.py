"""Functions of the state that run again only when something that they read has changed."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any, NamedTuple, TypeVar, cast

from django.db.models import Model

from campaign.table.state.rows import current
from campaign.table.state.state import OUTSIDE, Columns, State, union

Function = TypeVar("Function", bound=Callable[..., Any])
Call = tuple[Any, ...]  # A function, then its arguments.


class SeatNeeded(BaseException):
    """Raised by the stand-in of a whole audience, when asked which seat it is.

    It is no `Exception`, so that no template or handler takes it for an error and goes on.
    """


class Result(NamedTuple):
    value: Any
    moment: int  # When it was last known to hold.
    reads: Columns
    calls: dict[Hashable, Any]  # The remembered functions that it called, with their values.
    columns: int  # All that it and they read, which lets most changes skip the details.


def remembered(function: Function) -> Function:
    """For a function of the current state and of its hashable, positional arguments.

    Every reader shares its value, so nothing may alter it, and it must not read a row later, as a
    lazy property would. It may hold rows. If it is worded, a `View` must be among the arguments.
    A caller that is itself remembered runs again only if the new value differs from the former.
    """

    @wraps(function)
    def call(*arguments: Any) -> Any:
        state, key = current.state, (function, *arguments)
        result = state.checked.get(key) or _result(state, key)
        if state.reads is not None:
            state.calls[key] = result
        if result.value is SeatNeeded:
            raise SeatNeeded
        return result.value

    return cast(Function, call)


def refreshed(former: Result | None, *call: Any) -> Result:
    """Like a remembered call, but its caller keeps the result: for arguments from a client."""
    state = current.state
    if former is None:
        return _worked_out(state, call, ())
    return _still_true(state, former) or _worked_out(state, call, [former.value])


def reads_outside() -> None:
    """The calling function reads something besides the state, so each reader runs it again."""
    current.state.note(OUTSIDE, OUTSIDE)


def gives_again(state: State, call: Hashable, value: Any) -> bool:
    try:
        return _result(state, call).value is value
    except Exception:  # Its callers must meet it themselves, if they still make that call.
        return False


def _result(state: State, key: Any) -> Result:
    result: Result | None = state.checked.get(key)
    if result is None:
        for former in state.former_results(key):
            if result := _still_true(state, former):
                break
        result = result or _worked_out(state, key, state.former_values(key))
        state.keep_result(key, result)
    return result


def _still_true(state: State, former: Result) -> Result | None:
    if (since := state.written_since(former.moment)) is None:
        return None
    value, _moment, reads, calls, columns = former
    if since[1] & columns:
        written = since[0]
        for key in reads.keys() & written.keys() if written else ():
            if reads[key] & written[key]:
                return None
        # In their first order: a later call may make no sense once an earlier one has changed.
        for key, seen in calls.items():
            try:
                called = state.checked.get(key) or _result(state, key)
            except Exception:  # The function itself must meet it, and may handle it.
                return None
            if called.value is not seen:
                return None
            columns |= called.columns
    return Result(value, state.moment, reads, calls, columns)


def _worked_out(state: State, key: Call, former_values: Iterable[Any]) -> Result:
    outer = state.reads, state.calls
    reads: Columns = {}
    calls: dict[Hashable, Result] = {}
    state.reads, state.calls = reads, calls
    try:
        value = key[0](*key[1:])
    except SeatNeeded:
        value = SeatNeeded
    except Exception:
        if outer[0] is not None:  # A caller that handles it cannot tell when it would stop.
            outer[0][OUTSIDE] = OUTSIDE
        raise
    finally:
        state.reads, state.calls = outer
    for former in former_values:
        if former is value or (former == value and looks_alike(former, value)):
            value = former
            break
    columns, values = union(reads.values()), {}
    for call, result in calls.items():
        columns, values[call] = columns | result.columns, result.value
    return Result(value, state.moment, reads, values, columns)


def looks_alike(first: Any, second: Any) -> bool:
    """Equal values may yet look different: a dict in another order, or markup and plain text."""
    if first is second or type(first) is not type(second):
        return first is second
    if type(first) is str or type(first) is int:
        return True
    if isinstance(first, Model):  # An entry equals its copy that has been undone.
        return False
    if isinstance(first, dict):
        return list(first) == list(second) and all(
            map(looks_alike, first.values(), second.values())
        )
    if isinstance(first, list | tuple):
        return all(map(looks_alike, first, second))
    names = [each.name for each in fields(first) if each.compare] if is_dataclass(first) else ()
    return all(looks_alike(getattr(first, name), getattr(second, name)) for name in names)
