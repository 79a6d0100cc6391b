"""Times previews, undos and returns to a bookmark, and what they cost another table.

Run `python -m benchmarks.rewriting [--short]`. It exits non-zero if a target is missed.
"""

import os
import sys
import threading
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import django
from django.core.management import call_command

from benchmarks.targets import is_short_run, report

REPLAYED, LATER, SHORT_RUN_LATER = 200, 20_000, 6000
TRIES = 3


class Table:
    """A demo, played by its GM through the path of every action."""

    def __init__(self) -> None:
        from campaign.archive.demo import create_demo
        from campaign.creatures.sheets.models import Creature

        self.campaign = create_demo("en", scenario=False)
        self.gm = self.campaign.seats.get()
        self.ids = {it.name: str(it.pk) for it in Creature.objects.filter(campaign=self.campaign)}

    def act(self, action: str, /, **fields: Any) -> dict[str, Any]:
        from campaign.table.actions import as_data, perform
        from campaign.table.refusals import RefusalError

        try:
            return perform(self.gm, action, as_data(fields))
        except RefusalError as refusal:
            return refusal.answer

    def lose(self, name: str, amount: int, way: str = "lose") -> int:
        return int(self.act("adjust_hp", creature=self.ids[name], amount=amount, way=way)["seq"])

    def repeat_after(self, seq: int, count: int) -> None:
        """The actions since that entry, which must leave the table as they found it."""
        from campaign.table.models import Campaign, Entry

        played = list(self.campaign.entries.filter(seq__gt=seq).order_by("seq").values())
        last, count = played[-1]["seq"], count - count % len(played)
        Entry.objects.bulk_create(
            Entry(
                **played[number % len(played)]
                | {"id": None}
                | dict.fromkeys(("seq", "step", "chain", "revised"), last + 1 + number)
            )
            for number in range(count)
        )
        total = self.campaign.entries.count()
        Campaign.objects.filter(pk=self.campaign.pk).update(
            last_seq=last + count, entry_count=total
        )
        self.act("say", text="Loaded")


def seconds(act: Callable[[], dict[str, Any]], expected: str) -> float:
    start = time.perf_counter()
    answer = act()
    assert expected in answer, answer
    return time.perf_counter() - start


def preview_of_a_fight() -> list[bool]:
    """Every later action is a blow on the creature whose hit points were wrong."""
    table = Table()
    table.act("edit_sheet", creature=table.ids["Prowler 1"], hp_max=9999)
    wrong = table.lose("Prowler 1", 7)
    for _blow in range(REPLAYED):
        blow = {"attacker": table.ids["Maëlle"], "target": table.ids["Prowler 1"]}
        table.act("attack", faces=[7, 6], **blow)
    preview = partial(table.act, "correct", entry=wrong, amount=2, preview=True)
    best = min(seconds(preview, "preview") for _try in range(TRIES))
    return [report(f"A preview with {REPLAYED} attacks to play again", best, 1, "s")]


def long_table(later: int) -> tuple[Table, int, int]:
    """With a loss that only the very last action depends on, and one that a third of them do."""
    table = Table()
    table.act("add_bookmark", name="Start")
    early, shared = table.lose("Sacha", 3), table.lose("Ilan", 3)
    for way in ("lose", "gain"):
        table.lose("Ilan", 1, way)
        table.act("check", creature=table.ids["Maëlle"], ability="str")
        table.act("roll", expression="2d10 + 3")
    table.repeat_after(shared, later)
    table.lose("Sacha", 1)
    return table, early, shared


def peak_mebibytes(table: Table, entry: int) -> float:
    tracemalloc.start()
    table.act("undo", entry=entry, preview=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 2**20


def with_a_neighbour(act: Callable[[], float]) -> tuple[float, float]:
    """Its time, and the longest that a roll at another table took meanwhile, in milliseconds."""
    other, times, is_over = Table(), [], threading.Event()

    def keep_rolling() -> None:
        while not is_over.wait(0.02):
            times.append(seconds(partial(other.act, "roll", expression="d6"), "seq"))

    neighbour = threading.Thread(target=keep_rolling)
    neighbour.start()
    time.sleep(0.2)
    times.clear()
    took = act()
    is_over.set()
    neighbour.join()
    return took, 1000 * max(times, default=0)


def under_a_long_game(later: int) -> list[bool]:
    from campaign.table.past.models import Bookmark

    few = peak_mebibytes(*long_table(later // 10)[:2])
    table, early, shared = long_table(later)
    many = peak_mebibytes(table, early)
    refusal = seconds(partial(table.act, "undo", entry=shared), "error")
    undo = seconds(partial(table.act, "undo", entry=early), "seq")
    again = partial(table.act, "undo", entry=table.campaign.entries.latest("seq").seq)
    _took, during_undo = with_a_neighbour(partial(seconds, again, "seq"))
    bookmark = Bookmark.objects.get(campaign=table.campaign, name="Start")
    going_back = partial(table.act, "return_to_bookmark", bookmark=bookmark)
    back, during_return = with_a_neighbour(partial(seconds, going_back, "seq"))
    print(f"Going back to a bookmark under {later} actions: {back:.2f} s")
    return [
        report(f"An undo under {later} actions", undo, 1, "s"),
        report(f"Its memory, {few:.1f} MiB under a tenth as many", many, 2 * few + 1, "MiB"),
        report(f"A refusal, with {later // 3} that depend on it", refusal, 1.5, "s"),
        report("Another table's slowest roll during the undo", during_undo, 150, "ms"),
        report("Another table's slowest roll while going back", during_return, 150, "ms"),
    ]


def main() -> None:
    later = SHORT_RUN_LATER if is_short_run(__doc__) else LATER
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings_for_tests"
    django.setup()
    call_command("migrate", verbosity=0)
    sys.exit(0 if all([*preview_of_a_fight(), *under_a_long_game(later)]) else 1)


if __name__ == "__main__":
    main()
