"""Game time, in seconds from the midnight that begins day 1."""

ROUND = 6
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
YEAR = 365 * DAY
UNITS = {"round": ROUND, "minute": MINUTE, "hour": HOUR, "day": DAY, "year": YEAR}

DAWN = 6 * HOUR
DUSK = 20 * HOUR


def day_of(now: int) -> int:
    return now // DAY + 1


def until(now: int, time_of_day: int) -> int:
    """The wait for its next occurrence, which is a whole day if it is now."""
    return (time_of_day - now) % DAY or DAY


def is_daytime(now: int) -> bool:
    return DAWN <= now % DAY < DUSK


def in_whole_rounds(seconds: int) -> int:
    """Rounded up. The clock moves by rounds, so that split waits add up to the same turns."""
    return -(-seconds // ROUND) * ROUND
