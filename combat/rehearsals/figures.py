"""Figures from a sample, with no more digits than its size allows."""

from collections import Counter
from itertools import accumulate
from math import ceil, sqrt

from django.utils.translation import gettext as _

USUALLY = 0.1, 0.9  # The range that holds four runs in five.
STEPS = {1: 5, 5: 12, 10: 18, 25: 28}  # To which a share is rounded, up to each error, in points.


def _error(runs: int) -> float:
    """In points, 19 times in 20, for a share of a half. Any other share is known better."""
    return 98 / sqrt(runs)


def _step(runs: int) -> int:
    return next((step for step, error in STEPS.items() if _error(runs) <= error), 50)


def margin(runs: int) -> int:
    """Of a share as it is shown, so its rounding is included."""
    return min(100, ceil(_error(runs) + _step(runs) / 2))


def share_words(count: int, runs: int) -> str:
    """Never 0 or 100, which no sample can tell."""
    step = _step(runs)
    shown = round(100 * count / runs / step) * step
    figure = {0: f"<\u00a0{step}", 100: f">\u00a0{100 - step}"}.get(shown, shown)
    return _("%(figure)s%%") % {"figure": figure}


def quantile(values: Counter[int], share: float) -> int:
    """The least value that at least this share of the runs stays within."""
    ranked, wanted = sorted(values), ceil(round(share * values.total(), 6))
    reached = accumulate(values[each] for each in ranked)
    return next(value for value, count in zip(ranked, reached, strict=True) if count >= wanted)


def range_words(values: Counter[int]) -> str:
    low, high = (quantile(values, share) for share in USUALLY)
    return str(low) if low == high else _("%(first)s to %(last)s") % {"first": low, "last": high}


def mean(values: Counter[int]) -> float:
    return sum(value * count for value, count in values.items()) / values.total()
