"""Signals between pages: checked and throttled, never stored or numbered.

One goes from a player to the GM, unless it has a relay, which says what each seat gets of it.
"""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from uuid import UUID
from weakref import WeakValueDictionary

from django.utils import translation

from campaign.table.models import Facts, Role, Seat
from campaign.table.registry import enrol
from campaign.table.state import storage

MAX_LENGTH = 200
SECONDS_BETWEEN = 0.2

Check = Callable[[object], bool]
# From the sender, the receiver and the value, to the value that the receiver gets, or None.
Relay = Callable[[Seat, Seat, Any], object]


@dataclass(frozen=True)
class Signal:
    check: Check
    relay: Relay | None
    seconds_between: float | None


SIGNALS: dict[str, Signal] = {}


def signal(
    name: str, *, relay: Relay | None = None, seconds_between: float | None = None
) -> Callable[[Check], Check]:
    """Register the function that says which values a signal may carry."""

    def register(check: Check) -> Check:
        enrol(SIGNALS, name, Signal(check, relay, seconds_between))
        return check

    return register


def is_signal(text: str) -> bool:
    return text.startswith("{")


class Gate:
    """What one seat's signals pass through."""

    def __init__(self, seat_id: str) -> None:
        self.seat_id = seat_id
        self._opens_at: dict[str, float] = {}

    def admit(self, text: str) -> Facts | None:
        """The frame to pass on. None if it is malformed or too soon: another will follow."""
        match _parsed(text):
            case {"signal": str(name), "value": value} if name in SIGNALS:
                kind, now = SIGNALS[name], time.monotonic()
                if kind.check(value) and now >= self._opens_at.get(name, now):
                    self._opens_at[name] = now + (kind.seconds_between or SECONDS_BETWEEN)
                    return {"signal": name, "seat": self.seat_id, "value": value}
        return None


_gates: WeakValueDictionary[str, Gate] = WeakValueDictionary()


def gate_of(seat: Seat) -> Gate:
    """Shared by the seat's sockets while any holds it, so that more tabs send no more."""
    return _gates.setdefault(str(seat.pk), Gate(str(seat.pk)))


def passed_on(message: Facts, receivers: Sequence[tuple[Seat, str]]) -> list[Facts | None]:
    """What each of these seats, in its language, gets of a signal."""
    name, relay = message["signal"], SIGNALS[message["signal"]].relay
    if relay is None:
        frame = {key: message[key] for key in ("signal", "seat", "value")}
        return [
            frame if seat.is_gm and message["role"] != Role.GM else None for seat, _ in receivers
        ]
    campaign_id, frames = receivers[0][0].campaign_id, list[Facts | None]()
    with storage.state_of(campaign_id).copy().as_current() as state:
        sender = Seat(id=UUID(message["seat"]), role=message["role"], campaign=state.campaign)
        for seat, language in receivers:
            with translation.override(language):
                value = relay(sender, storage.held_seat(seat), message["value"])
            frames.append(None if value is None else {"signal": name, "value": value})
    return frames


def _parsed(text: str) -> object:
    try:
        return json.loads(text) if len(text) <= MAX_LENGTH else None
    except ValueError:
        return None
