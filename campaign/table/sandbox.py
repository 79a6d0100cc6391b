"""Play on a copy of a campaign, with the same actions, and store nothing."""

from contextlib import AbstractContextManager
from typing import Any
from uuid import UUID

from campaign.table.actions import as_data, run
from campaign.table.models import Entry
from campaign.table.state.state import State
from rules.dice import DiceSource


class Sandbox:
    def __init__(self, state: State, dice: DiceSource) -> None:
        self.state, self._dice = state.copy(), dice

    def perform(self, seat_id: UUID, name: str, **fields: Any) -> list[Entry]:
        """Takes the API's fields, and gives the new entries. A refusal changes nothing."""
        with self.state.copy().as_current() as tried:
            play = run(seat_id, name, as_data(fields), dice=self._dice)
        self.state = tried
        return play.entries

    def reading(self) -> AbstractContextManager[State]:
        return self.state.copy().as_current()
