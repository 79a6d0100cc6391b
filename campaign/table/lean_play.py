"""The same actions, played fast: with no journal, no record of the moves, and nobody watching."""

import random
from collections.abc import Hashable
from typing import Any
from uuid import UUID

from campaign.table.actions import ACTIONS, as_data
from campaign.table.cards import Told
from campaign.table.dice import RecordedDice
from campaign.table.models import Role, Seat
from campaign.table.moves import Fields
from campaign.table.play import Audience, Pinned, Play, Row, game_changed
from campaign.table.state.state import State
from campaign.table.state.throwaway import ThrowawayState
from rules.dice import DiceSource, RandomDice, Sides

MOST_REQUESTS_KEPT = 5000
MOST_NUMBERED = 10**8  # Any higher id was drawn at random.


class _UnrecordedDice(RecordedDice):
    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        return self.source.roll(count, sides, purpose)


class LeanPlay(Play):
    """The GM plays action after action on a throwaway state, which must be the current one.

    A refusal leaves that state half changed, until the next `restart`.
    """

    has_journal = False

    def __init__(self, start: State) -> None:
        self.state = ThrowawayState(start)
        with self.state.as_current():
            super().__init__(Seat.where(role=Role.GM)[0])
        self.dice = _UnrecordedDice(RandomDice(random.Random(0)))
        self.heard: list[Told] = []  # As the GM would read them, while it `has_journal`.
        self._arguments: dict[Hashable, dict[str, Any]] = {}
        # Numbers new rows and tokens alike in each run, after any that another such play has made.
        numbered = (row.pk.int for row in self.state.records if row.pk.int < MOST_NUMBERED)
        self._count = self._count_at_start = max(numbered, default=0)

    def perform(self, name: str, /, **fields: Hashable) -> None:
        """Takes the API's fields, with tuples for lists. A form checks each request only once."""
        request = name, *fields.items()
        if (arguments := self._arguments.get(request)) is None:
            if len(self._arguments) >= MOST_REQUESTS_KEPT:
                self._arguments.clear()
            sent = {key: list(it) if isinstance(it, tuple) else it for key, it in fields.items()}
            arguments = ACTIONS[name].form(as_data(sent), seat=self.seat).arguments()
            arguments.pop("faces", None)
            self._arguments[request] = arguments
        ACTIONS[name].run(self, **arguments)
        self.end_move()

    def keep(self) -> None:
        """Each run starts from here."""
        self.end_move()
        self.state.keep()
        self._count_at_start = self._count

    def restart(self, dice: DiceSource) -> None:
        self.state.rewind()
        self._start_afresh()
        self.dice, self.heard, self._count = _UnrecordedDice(dice), [], self._count_at_start

    def begin_move(self, action: str, fields: Fields, *, has_fields: bool) -> None:
        pass

    def end_move(self) -> None:
        self.settle()
        if self.changes:
            game_changed(self)
            self.settle()
        self.changes, self.warnings, self._chained, self.follows = [], [], [], None
        del self._parts[1:]

    def create(self, model: type[Row], **values: Any) -> Row:
        self._count += 1
        return super().create(model, id=UUID(int=self._count), **values)

    def tell(
        self,
        told: Told,
        audience: Audience,
        *,
        for_gm: Told | None = None,
        quiet: bool = False,
        headline: bool = False,
    ) -> None:
        if self.has_journal and not quiet:
            self.heard.append(Told(told.kind, told.facts | (for_gm.facts if for_gm else {})))

    @property
    def has_told(self) -> bool:
        return True

    def lead_with(self, kind: str) -> None:
        pass

    def pinned(self, name: str, value: Pinned) -> Pinned:
        return value

    def token(self, purpose: str = "") -> str:
        self._count += 1
        return f"run{self._count}"

    def _overrule(self, reason: str) -> None:
        pass
