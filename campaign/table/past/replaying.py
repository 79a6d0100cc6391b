"""Playing one move again, on a state of the past, with the dice and the choices that it had."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any
from zlib import crc32

from django.utils import translation
from pydantic_core import from_json

from campaign.table import moves
from campaign.table.actions import ACTIONS, as_data, play_move
from campaign.table.events import event
from campaign.table.models import Change, GameRow, Role, Seat, json_safe
from campaign.table.moves import Fields, Line, Move
from campaign.table.past.rewinding import MADE, Key, row_at
from campaign.table.play import Audience, Pinned, Play, Row
from campaign.table.refusals import RefusalError, cause_of, refusal_of
from campaign.table.state import writing
from campaign.table.state.loading import new_record
from campaign.table.state.rows import Held, Record, current, layout_of
from rules.dice import DiceSource, EnteredDice
from rules.messages import RuleError

BOOKKEEPING = {"id", "campaign_id", "serial", "created_at", "archived", "chain"}


class ObjectionError(RefusalError):
    """A rule now stands in the way of a move, and the GM may overrule it."""


class FacesError(Exception):
    """The rewrite needs more real dice, or has been given a wrong face. No move is at fault."""

    def __init__(self, refusal: RefusalError, place: int, seat: Seat | None) -> None:
        """`seat` played the move at that place with real dice."""
        self.refusal, self.place, self.seat = refusal, place, seat


@dataclass(frozen=True)
class OwedDice:
    """For dice that a move needs now, and did not throw."""

    source: DiceSource
    entered: EnteredDice | None = None  # For a move that was played with real dice.
    gm_has_real_dice: bool = False  # Those faces are then for the GM's own moves too.


@event
def sit_as(seating: str, by: str) -> Seat:
    """Give the characters back to those who held them then. Gives the seat marked `by`."""
    raise NotImplementedError


@event
def thrower(seat: Seat) -> str:
    """The name of its character, for the keypad. The GM has none."""
    raise NotImplementedError


def game_master() -> Seat:
    return Seat.where(role=Role.GM)[0]


def rows_made_by(move: Move) -> list[Key]:
    made = (each for each in (*move.changes, *move.made) if each["fields"] == MADE)
    return list(dict.fromkeys((each["model"], each["id"]) for each in made))


class Replay(Play):
    """It stores nothing. Rows that it makes take the ids that they had, for later moves to find."""

    is_replay = True

    def __init__(self, move: Move, line: Line, dice: OwedDice, *, overrules: bool) -> None:
        """If it `overrules`, no rule that the GM could pass stops it."""
        former = self._former = move.recording
        seat = sit_as.ask(former["seating"], former.get("by", "")) if "seating" in former else None
        super().__init__(seat or game_master(), dice=dice.source)
        self.move, self._line, self._owed, self._overrules = move, line, dice, overrules
        self.is_corrected, self.is_kept = former.get("corrected", False), former.get("kept", False)
        # What the GM has corrected may name rows and fields that a player could not.
        self.scope = game_master() if self.is_corrected else self.seat
        for throws in (move.dice, *line.thrown.get(move.place, ())):
            self.dice.reuse(throws)
        self.dice.are_real = former.get("real_dice", False)
        self.born: dict[Held, Record] = {}
        self._resets: list[Change] = []
        self._free: dict[Hashable, list[Any]] = defaultdict(list)
        for key in rows_made_by(move):
            if moves.model_named(key[0]):
                record = current.state.held(row := row_at(key))
                if record and record["archived"]:
                    self._free[_identity(row._meta.model, record)].append(row)

    def run(self, *, is_the_gms: bool = False) -> Move:
        """The move as it now goes. A refusal leaves the state as it was."""
        by_hand = self._owed.gm_has_real_dice and (is_the_gms or self.seat.is_gm)
        if by_hand or self.dice.are_real:
            self.dice.entered = self._owed.entered
        try:
            return self._run()
        except RuleError as error:
            if self.dice.is_reading:
                asking = self.dice.asking or thrower.ask(self.seat)
                seat = self.seat if self.dice.are_real else None
                raise FacesError(refusal_of(error, asking), self.move.place, seat) from error
            self.take_back()
            raise RefusalError(cause_of(error)) from error
        except RefusalError:
            self.take_back()
            raise

    def _run(self) -> Move:
        former = self._former
        chosen = ACTIONS[former["action"]]
        with translation.override(former.get("language", "en")):
            form = chosen.form(as_data(former.get("fields", {})), seat=self.scope)
            play_move(self, chosen, form)
            self._follow_up()
        return self._as_played()

    def _as_played(self) -> Move:
        for row in self._chained:
            writing.assign(row, chain=self.move.chain)
            if row in self.born:
                self.born[row] = self.born[row] | {"chain": self.move.chain}
        for entry in self.entries:
            entry.facts, entry.gm_facts = _as_stored([entry.facts, entry.gm_facts])
        changes = _as_stored([*self._resets, *self.changes])
        now_made = {each["id"] for each in changes if each["fields"] == MADE}
        spare = [key for key in rows_made_by(self.move) if key[1] not in now_made]
        return self.move._replace(
            recording=self.recording,
            changes=changes,
            dice=[*self.dice.throws, *self.dice.unused()],
            made=[Change(model=label, id=pk, fields=MADE) for label, pk in spare],
        )

    def take_back(self) -> None:
        current.state.trace_with(None)
        for change in reversed([*self._resets, *self.changes]):
            row = row_at((change["model"], change["id"]))
            writing.assign(row, **{name: it[0] for name, it in change["fields"].items()})

    def begin_move(self, action: str, fields: Fields, *, has_fields: bool) -> None:
        super().begin_move(action, fields, has_fields=has_fields)
        former: Any = self._former
        carried: Any = {it: former[it] for it in ("parts", "corrected", "kept") if it in former}
        self.recording |= carried

    def create(self, model: type[Row], **values: Any) -> Row:
        fresh = layout_of(model).linked(new_record(model, campaign_id=self.campaign.pk, **values))
        free = self._free[_identity(model, fresh)]
        row: Row = free.pop(0) if free else self._new_row(model, values)
        record = current.state.held(row) or {}
        given = layout_of(model).fields.keys() - BOOKKEEPING - _outside_play(model)
        if reset := {it: fresh[it] for it in sorted(given) if record[it] != fresh[it]}:
            moved = {it: [json_safe(record[it]), json_safe(new)] for it, new in reset.items()}
            self._resets.append(Change(model=row._meta.label_lower, id=str(row.pk), fields=moved))
        writing.assign(row, archived=False, **reset)
        self._record(row, dict(MADE))
        return row

    def _new_row(self, model: type[Row], values: dict[str, Any]) -> Row:
        """In lists, it comes before the rows that later moves made."""
        state = current.state
        state.reads, reads = None, state.reads
        last = max(((it.serial, it.created_at) for it in model.where()), default=None)
        state.reads = reads
        row = writing.add(model, **values | {"archived": True})
        serial, made = last or (0, row.created_at)
        made = max(row.created_at, made + timedelta(microseconds=1))
        writing.assign(row, serial=serial, created_at=made)
        self.born[row] = state.held(row) or {}
        return row

    def pinned(self, name: str, value: Pinned) -> Pinned:
        former: list[Any] = self._former.get("pinned", {}).get(name, [])
        used = len(self.recording.get("pinned", {}).get(name, ()))
        return super().pinned(name, former[used] if used < len(former) else value)

    def refuse_or_warn(self, reason: str) -> None:
        if not reason:
            return
        was_overruled = crc32(reason.encode()) in self._former.get("objections", ())
        if not (was_overruled or self._overrules):
            raise ObjectionError(reason)
        self._overrule(reason)
        if was_overruled:
            self.warnings.pop()

    def moves_since(self, seq: int) -> Iterator[Move]:
        return (Line.of(moves.rewrites_after(seq).values()) | self._line).moves(seq)

    def _next_seq(self, audience: Audience) -> int:
        return len(self.entries)


def _identity(model: type[GameRow], record: Record) -> Hashable:
    layout = layout_of(model)
    links = (layout.links[name].attname for name in layout.lists)
    names = [*(it for it in links if it not in _outside_play(model)), *model.known_by]
    return model, *(str(record[name]) for name in names)


def _outside_play(model: type[Held]) -> set[str]:
    """Pictures, and who holds it."""
    layout = layout_of(model)
    return layout.media | {it.attname for it in layout.links.values() if it.related_model is Seat}


def _as_stored(value: Any) -> Any:
    return from_json(moves.as_text(value))
