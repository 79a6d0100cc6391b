"""What must hold once the faults are over. Each check yields what it finds wrong."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from benchmarks.clients import Json, Page
from benchmarks.faults import traps
from benchmarks.faults.moves import GM, SECRET, Move, confided_by
from benchmarks.faults.seat import HardySeat, shown_in
from tests.daphne_server import Server

# A killed server's players pass for online until their presence lapses and a heartbeat shows it.
SETTLING_SECONDS = 90
ENTRIES_COMPARED = 100
# Each entry of these kinds is the doing of one action, whose sender is shown it.
OWN_KINDS = ("attack", "undo", "hp")

Outcome = tuple[Move, Json | None]


async def whole_journal(seat: HardySeat) -> list[Json]:
    entries: list[Json] = []
    while True:
        page = await seat.read(f"journal?after={entries[-1]['seq'] if entries else 0}")
        entries += page["entries"]
        if not page["more"]:
            return entries


def lost_or_doubled(journal: list[Json], outcomes: Sequence[Outcome], start: int) -> Iterator[str]:
    """`journal` is the GM's, and `start` its last number before the seats began."""
    if any(former["seq"] >= entry["seq"] for former, entry in pairwise(journal)):
        yield "The journal's numbers do not rise."
    stored = {entry["seq"]: entry for entry in journal}
    marks = Counter(mark for entry in journal for mark in re.findall(r"mark\d+x", entry["text"]))
    for entry in journal:  # An undo may quote what it takes back.
        marks.subtract(re.findall(r"mark\d+x", entry["text"]) if entry["kind"] == "undo" else [])
    claims: Counter[int] = Counter()
    for move, answer in outcomes:
        if move.mark and marks[move.mark] != bool(answer):
            yield f"{move} is {marks[move.mark]} times in the journal, and was answered {answer}"
        for told in answer["entries"] if answer else ():
            claims[told["seq"]] += 1
            kept = stored.get(told["seq"], {})
            if any(kept.get(field) != told.get(field) for field in ("kind", "at", "total")):
                yield f"{told} was acknowledged, and the journal has {kept}"
    for entry in (each for each in journal if each["seq"] > start):
        if claims[entry["seq"]] > 1 or (entry["kind"] in OWN_KINDS and not claims[entry["seq"]]):
            yield f"{entry} is in {claims[entry['seq']]} answers"


def leaks(seats: Sequence[HardySeat]) -> Iterator[str]:
    for number, seat in enumerate(seats):
        secrets = [SECRET, *(confided_by(other) for other in range(len(seats)) if other != number)]
        seen = next(filter(None, map(re.compile("|".join(secrets)).search, seat.received)), None)
        if number == GM and not seen:
            yield "The GM saw no secret, so their absence elsewhere proves nothing."
        if number != GM and seen:
            yield f"Seat {number} got a secret: {seen.string[seen.start() :][:200]}"


async def game_at(door: Page, after: int) -> Json:
    """The table and the end of the journal, as one server gives them to the GM."""
    return await door.api("table") | await door.api(f"journal?after={after}") | {"online": None}


async def stale_states(gm: HardySeat, servers: Sequence[Server]) -> list[str]:
    """What each server holds, against what it then loads from the database. Pause play first."""
    found = []
    after = min(gm.heard[-ENTRIES_COMPARED:], default=0)
    for door, server in zip(gm.doors, servers, strict=True):
        read = partial(gm.insist, partial(game_at, after=after), door)
        held = await read()
        traps.set_trap(server, traps.FORGET)
        loaded = await read()
        found += [f"A server held a stale {name}" for name in loaded if held[name] != loaded[name]]
    return found


async def until_heard(seat: HardySeat) -> None:
    last = (await whole_journal(seat))[-1]["seq"]
    deadline = time.monotonic() + SETTLING_SECONDS
    while last not in seat.heard and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.1)


async def differences(seat: HardySeat) -> list[str]:
    """From a fresh load. The seat is given time to catch up, and no prompting."""
    numbers = [entry["seq"] for entry in await whole_journal(seat)]
    deadline = time.monotonic() + SETTLING_SECONDS
    while True:
        fresh, shown = shown_in(await seat.load()), seat.shown
        found = [f"{name} is stale" for name in fresh if shown.get(name) != fresh[name]]
        found += [f"Card {seq} is not in the journal" for seq in seat.cards.keys() - set(numbers)]
        if seat.heard != numbers:
            missed, extra = len({*numbers} - {*seat.heard}), len(seat.heard) - len({*seat.heard})
            found += [f"The API's socket missed {missed} entries, and repeated {extra}."]
        if not found or time.monotonic() > deadline:
            return found
        await asyncio.sleep(1)
