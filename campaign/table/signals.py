"""Signals from a player's page to the GM's: checked and throttled, never stored or numbered.

Nothing here reads the database, so a signal costs no more than passing it on.
"""

import json
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from campaign.table.models import Facts, Seat

MAX_LENGTH = 100
SECONDS_BETWEEN = 0.2

Check = Callable[[object], bool]
SIGNALS: dict[str, Check] = {}


def signal(name: str) -> Callable[[Check], Check]:
    """Register the function that says which values a signal may carry."""

    def register(check: Check) -> Check:
        SIGNALS[name] = check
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
        """The frame for the GM. None if it is malformed or too soon: another will follow."""
        match _parsed(text):
            case {"signal": str(name), "value": value} if name in SIGNALS and SIGNALS[name](value):
                now = time.monotonic()
                if now >= self._opens_at.get(name, now):
                    self._opens_at[name] = now + SECONDS_BETWEEN
                    return {"signal": name, "seat": self.seat_id, "value": value}
        return None


_gates: WeakValueDictionary[str, Gate] = WeakValueDictionary()


def gate_of(seat: Seat) -> Gate:
    """Shared by the seat's sockets while any holds it, so that more tabs send no more."""
    return _gates.setdefault(str(seat.pk), Gate(str(seat.pk)))


def _parsed(text: str) -> object:
    try:
        return json.loads(text) if len(text) <= MAX_LENGTH else None
    except ValueError:
        return None
