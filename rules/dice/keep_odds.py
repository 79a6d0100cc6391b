"""The odds of keeping some dice of a pool. This is the only module that uses icepool."""

import math
import threading
from collections.abc import Sequence

from rules.dice.limits import too_heavy
from rules.dice.spreads import Budget, bits
from rules.dice.tree import Tally, Value

# Each kind of die in a pool: its weights, and how many of it there are.
Pool = Sequence[tuple[dict[Value, int], int]]

_MAX_OUTCOMES = 200  # icepool recurses once for each
_LOCK = threading.Lock()  # its caches are global, and it fills them without one


def kept_totals(pools: Sequence[Pool], tally: Tally, budget: Budget) -> list[dict[Value, int]]:
    pools = [[(weights, count) for weights, count in pool if count] for pool in pools]
    for pool in pools:
        budget.spend(_work(pool, tally))
    with _LOCK:
        try:
            return [_evaluate(pool, tally) for pool in pools]
        finally:
            _forget()


def _work(pool: Pool, tally: Tally) -> float:
    """An estimate, fitted to timings of icepool 2.1, which takes outcomes one at a time."""
    size = sum(count for _, count in pool)
    if not (window := tally.window(size)):
        return 0
    outcomes = {outcome for weights, _ in pool for outcome in weights}
    if len(outcomes) > _MAX_OUTCOMES:
        raise too_heavy()
    depth = min(window.stop, size - window.start)  # dice to pass, from the nearer end
    totals = 1 + len(window) * (2 if tally.counts else max(outcomes) - min(outcomes))
    ways = sum(
        math.prod(
            (min(count, depth) + 1) * (count + 2 - min(count, depth) / 2)
            for weights, count in pool
            if outcome in weights
        )
        for outcome in outcomes
    )
    long_numbers = 1 + sum(bits(weights) * count for weights, count in pool) / 1_000
    return 500 + ways * (14 + len(outcomes) / 4 + size / 8 + totals * long_numbers / 6)


def _evaluate(pool: Pool, tally: Tally) -> dict[Value, int]:
    # Imported late: it is slow to load, and most processes never need it.
    import icepool  # type: ignore[import-untyped]

    if not (window := tally.window(sum(count for _, count in pool))):
        return {0: 1}
    dice = [die for weights, count in pool for die in [icepool.Die(weights)] * count]
    kept = icepool.Pool(dice)[window.start : window.stop]
    # Given a function, `sum` uses an evaluator of its own, whose cache goes when it does.
    return dict(kept.sum(tally.score).items())


def _forget() -> None:
    """Empty the caches that icepool would otherwise keep for as long as the server runs."""
    from icepool.generator.pool import PoolSource  # type: ignore[import-untyped]
    from icepool.math import comb_row_cache  # type: ignore[import-untyped]

    PoolSource._new_raw.cache_clear()
    comb_row_cache.clear()
