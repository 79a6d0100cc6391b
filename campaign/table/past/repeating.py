"""A move that cannot be played again makes the change that it made, if that still makes sense."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from campaign.table.events import event
from campaign.table.models import CREATED, Change, Facts, GameRow, Moved, SoleRow
from campaign.table.moves import Line, Move
from campaign.table.past.replaying import OwedDice, Replay
from campaign.table.past.rewinding import Divergence, Key, net, row_at
from campaign.table.play import Play, game_changed
from campaign.table.state.rows import current
from rules.dice import DiceSource

# Gives the value that a row's field had after this move, in the game as it was played.
Former = Callable[[GameRow, str], Any]


@event
def change_repeated(play: Play, former: Former) -> None:
    """`play.changes` were made without their rules. Features mend what they leave impossible."""


@event
def merged_again(row: GameRow, moved: Moved) -> Facts:
    """Other values for a repeated change, where setting them again would bring back too much."""
    raise NotImplementedError


def change_of(move: Move) -> list[Change]:
    """The one that it really made."""
    return move.changes if move.can_be_played else move.made or move.changes


def why_not(move: Move, divergence: Divergence) -> str:
    rows = net(change_of(move))
    made = {key[0] for key, moved in rows.items() if moved.get("archived") == CREATED}
    is_lost = any(not current.state.held(row_at(it)) or divergence.has_lost(it) for it in rows)
    if is_lost or divergence.loses_a_link(change_of(move)):
        return _("What it acted on is not there any more.")
    for key, moved in rows.items():
        row, differing = row_at(key), divergence.cells.get(key, {})
        # It would split off more than there is.
        if key[0] in made and any(_repeated(row, moved)[it] < 0 for it in row.amounts & {*moved}):
            return _("There is not enough of it any more.")
        if isinstance(row, SoleRow) and _is_out_of_step(row, moved, set(differing)):
            return _("It followed from something that no longer happens.")
    return ""


def _is_out_of_step(row: GameRow, moved: Moved, differing: set[str]) -> bool:
    """The fields of a fight or a night only make sense together."""
    settings = differing - row.amounts
    return bool(settings & moved.keys() and settings - moved.keys())


class Repeat(Replay):
    def __init__(self, move: Move, line: Line, source: DiceSource) -> None:
        self._whole, self._rows = move, net(change_of(move))
        # Rows that only followed from an earlier repeat keep their ids, as in any replay.
        followed = [it for it in move.changes if (it["model"], it["id"]) not in self._rows]
        bare = move._replace(recording={}, changes=followed, made=[])
        super().__init__(bare, line, OwedDice(source), overrules=True)

    def make_the_change(self, divergence: Divergence) -> Move:
        move = self._whole
        for key, moved in self._rows.items():
            if current.state.held(row := row_at(key)):
                self._change_again(row, moved)
        change_repeated(self, partial(_former, net(move.changes), divergence))
        self.settle()
        game_changed(self)
        self.settle()
        return move._replace(
            recording={"upload": True} if move.recording.get("upload") else {},
            changes=self._as_played().changes,
            made=change_of(move),
        )

    def _change_again(self, row: GameRow, moved: Moved) -> None:
        values = _repeated(row, moved)
        for merged in merged_again(row, moved):
            values |= merged
        if moved.get("archived") == CREATED:  # Apart, as any row that is made.
            self.change(row, archived=values.pop("archived"))
        self.change(row, **values)


def _former(was: dict[Key, Moved], divergence: Divergence, row: GameRow, name: str) -> Any:
    key = row._meta.label_lower, str(row.pk)
    pair = was.get(key, {}).get(name) or divergence.cells.get(key, {}).get(name, ())[::-1]
    return pair[1] if pair else row.stored(name)


def _repeated(row: GameRow, moved: Moved) -> Facts:
    """A gain or a loss is made again. Anything else is set again."""
    return {
        name: getattr(row, name) + after - before if name in row.amounts else after
        for name, (before, after) in moved.items()
    }
