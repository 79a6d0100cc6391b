"""A move that cannot be played again makes the change that it made, if that still makes sense."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from django.utils.translation import gettext as _

from campaign.table.events import event
from campaign.table.models import CREATED, Change, Facts, GameRow, Moved, SoleRow
from campaign.table.moves import Line, Move
from campaign.table.past.replaying import OwedDice, Replay
from campaign.table.past.rewinding import Divergence, Key, net, row_at
from campaign.table.play import Play, game_changed
from campaign.table.state import history
from campaign.table.state.rows import current
from rules.dice import DiceSource

TRADED = {"money", "quantity", "stock"}  # The amounts that pass from one row to another.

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


class FirstUndos:
    """The first release's undos. Each stored the reverse of what the moves that it took back did.

    If a rewrite changes one of those moves, the undo must take back what that move does now.
    """

    def __init__(self, after: int) -> None:
        self._after, self._present = after, current.state

    @cached_property
    def _chains(self) -> dict[int, int]:
        """By the place of each, the chain that it took back. A correction names only an entry."""
        with self._present.as_current():
            found = history.newest_first(after=self._after, kind="undo", recording="")
            undos = [each for each in found if each.seq == each.step]
            quoted = ((it, None if it.undoes else history.entry(it.facts["seq"])) for it in undos)
            return {it.seq: entry.chain if entry else it.undoes or 0 for it, entry in quoted}

    def of(self, move: Move) -> set[int]:
        """The places of those that may have taken it back."""
        chains = {} if move.can_be_played else self._chains
        return {at for at, chain in chains.items() if chain == move.chain and at > move.place}

    def rows_of(self, move: Move, line: Line) -> dict[Key, Moved]:
        """What a move is to change, when it is repeated."""
        rows = net(change_of(move))
        if move.kind != "undo" or move.place not in self._chains:
            return rows
        cells = _cells(rows)
        with self._present.as_current():
            chain = history.of_chains({self._chains[move.place]})
        for taken in reversed([it for it in chain if it.step == it.seq < move.place]):
            stands, version = line.state_of(taken.seq)
            if (version or not stands) and cells & _cells(first := net(taken.changes)):
                _take_back(rows, first, net(version["changes"]) if version and stands else {})
        return rows


def _cells(rows: dict[Key, Moved]) -> set[tuple[Key, str]]:
    return {(key, name) for key, moved in rows.items() for name in moved}


def _take_back(undo: dict[Key, Moved], first: dict[Key, Moved], now: dict[Key, Moved]) -> None:
    """Make it reverse `now`, where it reversed `first`."""
    for key, name in _cells(first) | _cells(now):
        moved = undo.setdefault(key, {})
        was, became = first.get(key, {}).get(name), now.get(key, {}).get(name)
        if name in row_at(key).amounts:
            before, after = moved.get(name, (0, 0))
            moved[name] = [before, after + _gain(was) - _gain(became)]
        elif was is None or (name in moved and moved[name][1] == was[0]):
            moved.pop(name, None)
            moved |= {name: became[::-1]} if became else {}


def _gain(moved: list[int] | None) -> int:
    return moved[1] - moved[0] if moved else 0


def why_not(move: Move, divergence: Divergence) -> str:
    rows = net(change_of(move))
    made = {key[0] for key, moved in rows.items() if moved.get("archived") == CREATED}
    is_lost = any(not current.state.held(row_at(it)) or divergence.has_lost(it) for it in rows)
    if is_lost or divergence.loses_a_link(change_of(move)):
        return _("What it acted on is not there any more.")
    if _overdraws(rows):
        return _("There is not enough of it any more.")
    for key, moved in rows.items():
        row, differing = row_at(key), divergence.cells.get(key, {})
        # It would split off more than there is.
        if key[0] in made and any(_repeated(row, moved)[it] < 0 for it in row.amounts & {*moved}):
            return _("There is not enough of it any more.")
        if isinstance(row, SoleRow) and _is_out_of_step(row, moved, set(differing)):
            return _("It followed from something that no longer happens.")
    return ""


def _overdraws(rows: dict[Key, Moved]) -> bool:
    """Whether it would hand over, in a trade, more than there is."""
    counts = [
        (_repeated(row, moved)[name], moved[name][1] - moved[name][0])
        for row, moved in ((row_at(key), moved) for key, moved in rows.items())
        for name in TRADED & moved.keys() & row.amounts
    ]
    return any(gain > 0 for _left, gain in counts) and any(left < 0 for left, _gain in counts)


def _is_out_of_step(row: GameRow, moved: Moved, differing: set[str]) -> bool:
    """The fields of a fight or a night only make sense together."""
    settings = differing - row.amounts
    return bool(settings & moved.keys() and settings - moved.keys())


class Repeat(Replay):
    def __init__(self, move: Move, rows: dict[Key, Moved], line: Line, source: DiceSource) -> None:
        self._whole, self._rows = move, rows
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
