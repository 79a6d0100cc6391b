"""The numbers of entries. They only rise, and say nothing of the entries that a reader cannot see.

A number is a reading of the campaign's own clock, so the gap between two depends on the time that
passed, which the reader knew, and not on what happened meanwhile. Where entries come faster than
that clock ticks, the more secret ones fit in the room left between the others:

- A public entry takes the next multiple of `BLOCK`. The clock goes on from a random point after it.
- An entry for some players skips a random number of `STRIDE`s.
- An entry for the GM alone takes the next number.
"""

import secrets
import time

EPOCH = 1_767_225_600  # 1 January 2026.
TICKS_PER_SECOND = 10_000
BLOCK = 5 * TICKS_PER_SECOND
STRIDE = 32
MOST_STRIDES = 8
# Each start of the server sets the clocks from one that runs faster than any table plays. So after
# a restore, no number that an erased entry had is given again.
START_TICKS_PER_SECOND = 60 * BLOCK
LATEST_READING = 8 * 10**15
HIGHEST_SEQ = 85 * 10**14  # Leaves room for a full journal below 2**53, JavaScript's limit.

STARTED_AT = time.time()


def skip_erased_numbers() -> None:
    """Older data was put back under the running server: set the clocks as a start does."""
    global STARTED_AT
    STARTED_AT = time.time()


def next_seq(offset: int, last: int, *, public: bool, for_players: bool) -> tuple[int, int]:
    """A number above `last`, and the campaign's new `clock_offset`."""
    now = round((time.time() - EPOCH) * TICKS_PER_SECOND)
    start_offset = round((STARTED_AT - EPOCH) * (START_TICKS_PER_SECOND - TICKS_PER_SECOND))
    reached = max(last, min(now + max(offset, start_offset), LATEST_READING))
    if public:
        seq = (reached // BLOCK + 1) * BLOCK
        return seq, seq + secrets.randbelow(BLOCK // 4) - now
    if for_players:
        return (reached // STRIDE + 1 + secrets.randbelow(MOST_STRIDES)) * STRIDE, offset
    return reached + 1, offset
