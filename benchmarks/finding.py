"""Times Ctrl K at a table with a long adventure and a large library."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from statistics import median

import django
from django.core.management import call_command

from benchmarks.long_adventure import SAME, SAMPLES, imported, seconds
from benchmarks.targets import is_short_run, report
from config.server import memory

SEARCHES = ("r", "ro", "room 12", "gal", "beast 49", "make camp", "sauvegarde", "lum mor", "zzz")


def targets_met(words: int, entries: int) -> Iterator[bool]:
    from campaign.content import shelf
    from campaign.people.talk.messages import say
    from rules.packs import CreatureSpec
    from tests.cast import playing

    gm = imported(words)[0].gm
    with playing(gm.seat) as play:
        written = ({"key": f"beast_{n}", "name": f"Beast {n}", "hp": 5} for n in range(entries))
        shelf.store(play, "creatures", map(CreatureSpec.model_validate, written))
        say(play, text="The library is full.", audience="all")
    roll = partial(gm.does, "roll", expression="d20")
    roll()
    before = median(seconds(roll) for _ in range(SAMPLES))
    first = seconds(partial(gm.get, "part/found", search="room"))
    yield report(f"The first search, in {words:,} words and {entries:,} entries", first, 1, "s")
    rolls, searches = [], []
    for typed in SEARCHES * 2:
        rolls.append(seconds(roll))
        searches.append(1000 * seconds(partial(gm.get, "part/found", search=typed)))
    yield report("A later search (median)", median(searches), 50, "ms")
    yield report("The slowest", max(searches), 150, "ms")
    yield report("A roll, against one before any search", median(rolls) / before, SAME, "times")


def main() -> None:
    sizes = (10_000, 500) if is_short_run(__doc__) else (100_000, 5000)
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings_for_tests"
    django.setup()
    call_command("migrate", verbosity=0)
    from django.test.utils import override_settings

    memory.tune()  # As a server does.
    with override_settings(PUBLIC_URL="http://testserver"):
        met = list(targets_met(*sizes))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
