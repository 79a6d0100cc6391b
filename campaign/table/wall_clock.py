"""Time since a reading of the wall clock, which processes share but which may be set back."""

import math
import time

# The clocks of two machines that serve one table may differ by this much.
SKEW_SECONDS = 5


def seconds_since(moment: float) -> float:
    """Infinite if the clock has been set back past it, so that no wait outlasts its length."""
    elapsed = time.time() - moment
    return max(elapsed, 0) if elapsed > -SKEW_SECONDS else math.inf
