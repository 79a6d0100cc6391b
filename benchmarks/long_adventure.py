"""Imports a long adventure and one ten times longer, and times play in them beside a short one."""

import os
import random
import sys
import time
from collections.abc import Callable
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


def measured(words: int) -> dict[str, float]:
    from tests.cast import game_master
    from tests.story.adventures.authors import Author

    author: Any = Author(None, game_master(f"GM {time.time()}"))  # type: ignore[no-untyped-call]
    gm, files = author.gm, {"book.md": book(words)}

    def import_it() -> None:
        sent = author.sends(files)
        assert "html" in gm.client.post(f"{gm.home}adventure/preview", sent).json()
        author.adventure = gm.does("import_adventure", **sent)["entries"][0]["adventure"]

    costs = {"Import": seconds(import_it)}
    rooms = [each for each in author.scenes if each.title.startswith("Room")]
    chosen = rooms[:: max(1, len(rooms) // SAMPLES)][:SAMPLES]
    cursor = gm.cursor()

    def roll() -> None:
        gm.does("roll", expression="d20")
        gm.next_frame(cursor)

    def edit(opened: dict[str, Any]) -> None:
        author.saves(opened, "finds it", "reveals it")
        gm.get("part/adventure-scene", part=opened["parts"][0])

    jobs = {
        "Opening a scene": [partial(gm.get, "part/adventure-scene", part=it.id) for it in chosen],
        "Saving an edit": [partial(edit, author.opens(part=each.id)) for each in chosen],
        "Rolling": [roll] * SAMPLES,
    }
    return costs | {label: median(map(seconds, each)) for label, each in jobs.items()}


def main() -> None:
    words = 20_000 if is_short_run(__doc__) else 100_000
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings_for_tests"
    django.setup()
    call_command("migrate", verbosity=0)
    from django.test.utils import override_settings

    memory.tune()  # As a server does.
    with override_settings(PUBLIC_URL="http://testserver"):
        short, long, longest = map(measured, (SHORT_WORDS, words, 10 * words))
    del short["Import"]
    met = [
        report(f"Previewing and importing {words:,} words", long["Import"], words / 20_000, "s"),
        report("Ten times as many", longest["Import"] / long["Import"], 12, "times as long"),
    ]
    for label, cost in short.items():
        figures = f"{1000 * longest[label]:.1f} ms, and {1000 * cost:.1f} in {SHORT_WORDS:,} words"
        met.append(
            report(
                f"{label} in {10 * words:,} words ({figures})", longest[label] / cost, SAME, "times"
            )
        )
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
