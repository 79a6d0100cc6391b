"""Times and durations, as people read them."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rules.durations import DAY, HOUR, MINUTE, YEAR, day_of


def time_of_day(now: int) -> str:
    """The same in every language, as a time field wants it."""
    return f"{now % DAY // HOUR:02}:{now % HOUR // MINUTE:02}"


def time_words(now: int) -> str:
    hour, minute = now % DAY // HOUR, now % HOUR // MINUTE
    return _("%(hour)02d:%(minute)02d") % {"hour": hour, "minute": minute}


def date_words(now: int) -> str:
    return _("Day %(day)d · %(time)s") % {"day": day_of(now), "time": time_words(now)}


def days_words(days: int) -> str:
    return ngettext("%d day", "%d days", days) % days


def duration_words(seconds: int) -> str:
    """Its largest unit, and the next."""
    years, days = seconds // YEAR, seconds % YEAR // DAY
    hours, minutes = seconds % DAY // HOUR, seconds % HOUR // MINUTE
    parts = [
        (years, ngettext("%d year", "%d years", years) % years),
        (days, days_words(days)),
        (hours, f"{hours}\u00a0h"),
        (minutes, f"{minutes}\u00a0min"),
        (seconds % MINUTE, f"{seconds % MINUTE}\u00a0s"),
    ]
    first = next((index for index, (count, _words) in enumerate(parts) if count), None)
    if first is None:
        return parts[-1][1]
    return " ".join(words for count, words in parts[first : first + 2] if count)


def minutes_left(seconds: int) -> str:
    """Rounded up, so that a round of a fight redraws nothing."""
    return duration_words(-(-seconds // MINUTE) * MINUTE)
