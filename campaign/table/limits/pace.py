"""An allowance that fills up with time: a token bucket that may run into debt."""

import math
import time


class Pace:
    def __init__(self, *, burst: float, per_second: float, most_owed: float = math.inf) -> None:
        self.burst, self.per_second, self.most_owed = burst, per_second, most_owed
        self._left, self._as_of = burst, time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self.burst, self._left + (now - self._as_of) * self.per_second)
        self._as_of = now
        return self._left

    def spend(self, amount: float = 1) -> float:
        """The seconds to wait for this to fit the pace: none within the burst."""
        self._left = max(self.left - amount, -self.most_owed)
        return max(0, -self._left / self.per_second)
