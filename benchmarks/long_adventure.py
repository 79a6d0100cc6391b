"""Imports a long adventure and one ten times longer, and times play in them beside a short one."""

import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

import django
from django.core.management import call_command

from benchmarks.targets import is_short_run, report
from config.server import memory

SHORT_WORDS = 10_000
SAMPLES = 20
SAME = 1.5  # The most that a cost may grow, and still count as the same.
SYLLABLES = ["ba", "cor", "del", "fen", "gal", "hol", "ir", "lum", "mor", "nes", "os", "ter", "vin"]
BUTTONS = (
    "A DC {n} Wisdom (Perception) check finds it.",
    "Each makes a DC {n} Dexterity saving throw or takes 7 (2d6) poison damage, half on a success.",
    "Four **mud lurkers** and two **bandits** wait here.",
    "The chest holds {n} gp. See [[Room 1]].",
)


def book(words: int) -> str:
    """Rooms of about 250 words, twenty to a chapter. No two paragraphs are alike."""
    chance = random.Random(words)

    def prose(count: int) -> str:
        made = ("".join(chance.choices(SYLLABLES, k=chance.randint(1, 3))) for _ in range(count))
        return " ".join(made).capitalize() + "."

    def room(number: int) -> str:
        chapter = f"# Chapter {number // 20 + 1}\n\n" * (number % 20 == 0)
        rolls = (f"{prose(35)} {each.format(n=chance.randint(10, 20))}" for each in BUTTONS)
        blocks = [f"## Room {number + 1}", f"> *{prose(45)}*", *rolls, f"%%{prose(20)}%%"]
        return chapter + "\n\n".join(blocks) + "\n\n"

    return "".join(map(room, range(words // 250)))


def seconds(job: Callable[[], object]) -> float:
    """Of this process's own time, so that a busy machine changes little."""
    start = time.process_time()
    job()
    return time.process_time() - start


def imported(words: int) -> tuple[Any, float]:
    """A new campaign's GM, and how long their book took to send, preview and import."""
    from tests.cast import game_master
    from tests.story.adventures.authors import Author

    author: Any = Author(None, game_master(f"GM of {words}"))  # type: ignore[no-untyped-call]
    gm, files = author.gm, {"book.md": book(words)}

    def import_it() -> None:
        sent = author.sends(files)
        assert "html" in gm.client.post(f"{gm.home}adventure/preview", sent).json()
        author.adventure = gm.does("import_adventure", **sent)["entries"][0]["adventure"]

    return author, seconds(import_it)


def play(author: Any) -> dict[str, list[Callable[[], object]]]:
    """What is timed, in scenes from one end of the book to the other."""
    rooms = [each for each in author.scenes if each.title.startswith("Room")]
    chosen = rooms[:: max(1, len(rooms) // SAMPLES)][:SAMPLES]
    gm, cursor = author.gm, author.gm.cursor()

    def roll() -> None:
        gm.does("roll", expression="d20")
        gm.next_frame(cursor)

    def edit(opened: dict[str, Any]) -> None:
        author.saves(opened, "finds it", "reveals it")
        gm.get("part/adventure-scene", part=opened["parts"][0])

    return {
        "Opening a scene": [partial(gm.get, "part/adventure-scene", part=it.id) for it in chosen],
        "Saving an edit": [partial(edit, author.opens(part=each.id)) for each in chosen],
        "Rolling": [roll] * SAMPLES,
    }


def targets_met(words: int) -> Iterator[bool]:
    (short, _), (_, once), (long, tenfold) = map(imported, (SHORT_WORDS, words, 10 * words))
    yield report(f"Previewing and importing {words:,} words", once, words / 20_000, "s")
    yield report("Ten times as many", tenfold / once, 12, "times as long")
    in_the_long = play(long)
    for label, jobs in play(short).items():
        # By turns, so that whatever slows the machine slows both.
        pairs = [list(map(seconds, each)) for each in zip(jobs, in_the_long[label], strict=True)]
        few, many = (1000 * median(each) for each in zip(*pairs, strict=True))
        figures = f"{many:.1f} ms, and {few:.1f} in {SHORT_WORDS:,} words"
        yield report(f"{label} in {10 * words:,} words ({figures})", many / few, SAME, "times")


def main() -> None:
    words = 20_000 if is_short_run(__doc__) else 100_000
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings_for_tests"
    django.setup()
    call_command("migrate", verbosity=0)
    from django.test.utils import override_settings

    memory.tune()  # As a server does.
    with override_settings(PUBLIC_URL="http://testserver"):
        met = list(targets_met(words))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
