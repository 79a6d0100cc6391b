"""A time as a GM types it, in French or English: `22:00`, `jour 5, 20 h`, `in 90 min`."""

import re
from typing import NamedTuple

from campaign.table.searching import folded
from rules.durations import DAWN, DAY, DUSK, HOUR, MINUTE

LONGEST = 60
NAMED_TIMES = {
    **dict.fromkeys(("midnight", "minuit"), 0),
    **dict.fromkeys(("dawn", "aube"), DAWN),
    **dict.fromkeys(("noon", "midi"), 12 * HOUR),
    **dict.fromkeys(("dusk", "crepuscule"), DUSK),
}
DATE = re.compile(
    r"(?:(?:day|jour) ?(?P<day>[0-9]{1,7})\b|(?P<tomorrow>tomorrow|demain))?"
    r"[ ,·]*(?:(?:at|au|a) )?(?:l')?(?P<time>.*)"
)
TIME = re.compile(
    r"(?P<hour>[0-9]{1,2}) ?(?:(?:heures?|[:h.]) ?(?P<minute>[0-9]{2})?)? ?(?P<half>[ap]m)?"
)
DELAY = re.compile(
    r"(?P<sign>\+|in |dans )? ?"
    r"(?:(?P<days>[0-9]{1,5}) ?(?:days?|jours?|[dj]) ?)?"
    r"(?:(?P<hours>[0-9]{1,5}) ?(?:hours?|heures?|h) ?)?"
    r"(?:(?P<minutes>[0-9]{1,5}) ?(?P<unit>minutes?|mins?|mn|m)?)?"
)


class When(NamedTuple):
    """A delay, or a time of day with perhaps its day."""

    delay: int = 0
    time_of_day: int | None = None
    day: int = 0
    tomorrow: bool = False

    def after(self, now: int) -> int:
        """With no day, the next time that the clock shows it. That may be this very minute."""
        if self.time_of_day is None:
            return now + self.delay
        if self.day or self.tomorrow:
            return (self.day - 1 if self.day else now // DAY + 1) * DAY + self.time_of_day
        this_minute = now - now % MINUTE
        return this_minute + (self.time_of_day - this_minute) % DAY


def read_when(typed: str) -> When | None:
    """`2 h` is two o'clock, as the French write it. As a delay it is `+2 h`, or `dans 2 h`."""
    text = " ".join(folded(typed).split()) if len(typed) <= LONGEST else ""
    return _date(text) or _delay(text)


def _date(text: str) -> When | None:
    found = DATE.fullmatch(text)
    if not found or (found["day"] and not int(found["day"])):
        return None
    has_day = found["day"] or found["tomorrow"]
    time = DAWN if has_day and not found["time"] else _time_of_day(found["time"])
    if time is None:
        return None
    return When(time_of_day=time, day=int(found["day"] or 0), tomorrow=bool(found["tomorrow"]))


def _time_of_day(text: str) -> int | None:
    if not (found := TIME.fullmatch(text)):
        return NAMED_TIMES.get(text)
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if minute > 59 or hour > (12 if found["half"] else 23):
        return None
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "pm")
    return hour * HOUR + minute * MINUTE


def _delay(text: str) -> When | None:
    found = DELAY.fullmatch(text)
    if not found or (found["minutes"] and not (found["unit"] or found["hours"])):
        return None
    # A mistyped time, such as `25 h` or `22h75`, must not pass for a delay.
    if not found["sign"] and TIME.fullmatch(text):
        return None
    days, hours, minutes = (int(found[name] or 0) for name in ("days", "hours", "minutes"))
    seconds = days * DAY + hours * HOUR + minutes * MINUTE
    return When(delay=seconds) if seconds else None
