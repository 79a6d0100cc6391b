"""An allowance that fills up with time: a token bucket that may run into debt."""

import time


class Pace:
    def __init__(self, *, burst: float, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self._left, self._as_of = burst, time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self.burst, self._left + (now - self._as_of) * self.per_second)
        self._as_of = now
        return self._left

    def spend(self, amount: float = 1) -> float:
        """The seconds to wait for this to fit the pace: none within the burst."""
        self._left = self.left - amount
        return max(0, -self._left / self.per_second)
