"""One fault run, from seating the table to the verdict."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field
from functools import partial

from benchmarks.clients import session
from benchmarks.faults import restores, traps, verdict
from benchmarks.faults.breakages import Fault, faults_of
from benchmarks.faults.moves import GM, Game
from benchmarks.faults.seat import HardySeat
from benchmarks.installations import Installation
from benchmarks.seating import seat_tables

FAULTS_BETWEEN_COMPARISONS = 20
FIGHTING = ("attack", "give_status", "next_turn")
ROLLBACK = "older data put back under the servers"
ROLLED_BACK_ACTIONS = 20


@dataclass
class Report:
    acknowledged: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    resent: int = 0
    problems: list[str] = field(default_factory=list)


class Run:
    def __init__(self, installation: Installation, seed: int) -> None:
        self.installation, self.chance = installation, random.Random(seed)
        self.report = Report()
        self.outcomes: list[verdict.Outcome] = []

    async def play(self, actions: int, faults: int) -> Report:
        """At least that many actions are acknowledged. Each kind of fault comes in its turn."""
        [chairs] = seat_tables(self.installation.servers[0])
        for server in self.installation.servers:
            traps.restart_with_traps(server)
        urls = [server.url for server in self.installation.servers]
        async with session() as http, asyncio.TaskGroup() as tasks:
            self.seats = [HardySeat(http, urls, chair, self.chance) for chair in chairs]
            self.game = Game(self.seats[GM], self.chance)
            await self.game.begin()
            start, tally = self.game.view["seq"], self.game.tally_now()
            listening = [tasks.create_task(seat.listen()) for seat in self.seats]
            kinds = faults_of(self.installation, self.seats, self.chance)
            plan = ([*kinds, ROLLBACK] * faults)[:faults]
            self.chance.shuffle(plan)
            for number, kind in enumerate(plan, start=1):
                if kind == ROLLBACK:
                    await self._roll_back()
                await self._play_through(kinds.get(kind), until=actions * number // faults)
                self.report.faults[kind] += 1
                stale = await verdict.stale_states(self.seats[GM], self.installation.servers)
                self.report.problems += [f"{each}, after {kind}" for each in stale]
                if number % FAULTS_BETWEEN_COMPARISONS == 0 or number == faults:
                    for seat in self.seats:
                        self.report.problems += await verdict.differences(seat)
            await self._judge(start, tally)
            for task in listening:
                task.cancel()
        return self.report

    async def _play_through(self, fault: Fault | None, until: int) -> None:
        async def strike() -> None:
            await asyncio.sleep(self.chance.uniform(0.1, 0.5))
            if fault:
                await fault()

        async def keep_acting(seat: int) -> None:
            # Past its share it slows down, but a long fault is still played through.
            while (is_short := self.report.acknowledged.total() < until) or not struck.done():
                await self._act(seat)
                await asyncio.sleep(0 if is_short else 0.2)

        struck = asyncio.create_task(strike())
        await asyncio.gather(struck, *map(keep_acting, range(len(self.seats))))

    async def _roll_back(self) -> None:
        """Copy the database, play, and put the copy back. That play must then leave no trace."""
        gm, kept = self.seats[GM], len(self.outcomes)
        await self.game.look()
        last = self.game.view["seq"]
        read = partial(gm.insist, partial(verdict.game_at, after=last - 1))
        before = await read()
        put_back = await asyncio.to_thread(restores.copy_database, self.installation)
        await self._play_through(None, until=self.report.acknowledged.total() + ROLLED_BACK_ACTIONS)
        await asyncio.gather(*map(verdict.until_heard, self.seats))
        await asyncio.to_thread(put_back)
        if await read() != before:
            self.report.problems += ["A server does not show the data that was put back."]
        self.outcomes[kept:] = [(move, None) for move, _answer in self.outcomes[kept:]]
        for seat in self.seats:
            seat.heard = [seq for seq in seat.heard if seq <= last]
        self.game.undoable = []
        await self.game.look()

    async def _act(self, seat: int) -> None:
        move = self.game.move(seat)
        answer = await self.seats[seat].act(move.name, move.fields)
        self.outcomes.append((move, answer))
        self.report.acknowledged[move.name] += bool(answer)
        if answer and answer["entries"] and move.name in FIGHTING:
            self.game.undoable = [answer["entries"][0]["seq"]]
        if move.name in ("next_turn", "undo"):
            await self.game.look()

    async def _judge(self, start: int, tally: int) -> None:
        report = self.report
        journal = await verdict.whole_journal(self.seats[GM])
        report.problems += verdict.lost_or_doubled(journal, self.outcomes, start)
        await self.game.look()
        gained = sum(move.is_tally for move, answer in self.outcomes if answer)
        if self.game.tally_now() != tally + gained:
            report.problems += [f"{tally} hit points and {gained} made {self.game.tally_now()}"]
        report.problems += verdict.leaks(self.seats)
        report.resent = sum(seat.resent for seat in self.seats)
