"""What an action works with: the acting seat, dice, the recorder and the journal."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar
from uuid import UUID
from zlib import crc32

from django.utils import timezone
from django.utils.translation import get_language

from campaign.table import moves
from campaign.table.cards import Told
from campaign.table.dice import RecordedDice
from campaign.table.events import event
from campaign.table.hiding import keeping_hidden
from campaign.table.models import Change, Entry, Facts, GameRow, Moved, Seat, json_safe
from campaign.table.moves import Fields, Line, Move, Recording, Rewrite
from campaign.table.numbering import next_seq
from campaign.table.refusals import stale
from campaign.table.state import writing
from campaign.table.state.queries import ENTRY_JSON
from campaign.table.state.rows import current, layout_of
from campaign.table.state.tracing import Trace, mark_of_row
from campaign.table.state.values import as_stored
from rules.dice import DiceSource

Row = TypeVar("Row", bound=GameRow)
Pinned = TypeVar("Pinned", str, int)


@dataclass(frozen=True)
class Audience:
    """Who reads an entry besides the GM."""

    public: bool = False
    readers: str = ""
    enemies: frozenset[UUID] = frozenset()  # Those that it names: a reader must see them all.


EVERYONE = Audience(public=True)
GM_ALONE = Audience()


def gm_and(*seats: Seat | None) -> Audience:
    return Audience(readers=" ".join(sorted({str(s.id) for s in seats if s and not s.is_gm})))


@event
def game_changed(play: "Play") -> None:
    """An action has changed the game. Features add what follows, such as what comes into sight."""


@event
def witnesses(audience: Audience) -> Audience:
    """Of an audience that names enemies, the readers who see them."""
    raise NotImplementedError


@event
def seating() -> str:
    """Who holds which characters now."""
    raise NotImplementedError


@dataclass
class Part:
    """What is corrected as one: a move's own action, or another that it plays within itself."""

    offer: Facts  # For the form that corrects it.
    has_fields: bool = False  # Any that can be corrected.
    first: Entry | None = None
    headline: Entry | None = None


class Play:
    """One action in progress, on the current state. It is one move, unless it ends some itself."""

    has_journal = True  # With none, what is only told need not be worked out.
    is_replay = False
    is_corrected = False  # The GM has changed its fields, then or earlier.
    is_kept = False  # The GM wants it played although it no longer holds.

    def __init__(
        self, seat: Seat, *, undoable: bool = True, dice: DiceSource | None = None
    ) -> None:
        self.seat, self.campaign, self.undoable = seat, seat.campaign, undoable
        self.scope = seat  # The seat whose rows and fields its forms may name.
        self.dice = RecordedDice(dice)
        self.entries: list[Entry] = []
        self.warnings: list[str] = []
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.follows: int | None = None  # The chain of the prompt that this move answers.
        self.changes: list[Change] = []
        self.recording: Recording = {}
        self.rewrite: Rewrite | None = None
        self._told: list[Entry] = []
        self._part = Part({})
        self._parts = [self._part]
        self._deferred: list[Callable[[], None]] = []
        self._chained: list[Any] = []

    def begin_move(self, action: str, fields: Fields, *, has_fields: bool) -> None:
        """Record it, so that it can be played again."""
        self.recording = {"action": action, "fields": fields, "seating": seating.ask()}
        self.recording |= {"language": get_language() or "", "edition": moves.edition()}
        if not self.seat.is_gm:
            self.recording["by"] = mark_of_row(self.seat)
        self._part.offer, self._part.has_fields = {"action": action, "fields": {}}, has_fields
        current.state.trace_with(Trace())

    @contextmanager
    def part(self, action: str, fields: Fields, *, has_fields: bool) -> Iterator[Fields]:
        """Gives the fields to play it with, which a correction may have changed."""
        outer, number = self._part, len(self._parts)
        fields = fields | self.recording.get("parts", {}).get(f"{number} {action}", {})
        self._part = Part({"action": action, "fields": fields, "part": number}, has_fields)
        self._parts.append(self._part)
        self.dice.part = number
        yield fields
        self.settle()
        self._part, self.dice.part = outer, outer.offer.get("part", 0)

    def create(self, model: type[Row], **values: Any) -> Row:
        row = writing.add(model, **values)
        self._record(row, {"archived": [True, False]})
        return row

    def change(self, row: GameRow, **values: Any) -> Moved:
        """Set fields to ids or JSON-safe values; return `[before, after]` for those that moved."""
        if not self.seat.is_gm:
            values = {field: keeping_hidden(row, field, value) for field, value in values.items()}
        moved, new = {}, {}
        for field, after in row.settled(values).items():
            if (before := getattr(row, field)) is not after:
                if isinstance(before, UUID) or isinstance(after, UUID):
                    before, after = json_safe(before), json_safe(after)
                if before != after:
                    moved[field], new[field] = [before, after], after
        if moved:
            if row.created_at is None:  # A row of defaults, stored only now that it first differs.
                writing.assign(row, created_at=timezone.now())
            writing.assign(row, **new)
            self._record(row, moved)
        return moved

    def tell(
        self,
        told: Told,
        audience: Audience,
        *,
        for_gm: Told | None = None,
        quiet: bool = False,
        headline: bool = False,
    ) -> None:
        """Add an entry. `for_gm` is the same one as the GM reads it, and reaches nobody else.

        The move goes by the title of its `headline`, which is by default its first entry.
        """
        kind, facts = told
        whole = for_gm.facts if for_gm else {}
        gm_facts = {key: it for key, it in whole.items() if key not in facts or facts[key] != it}
        if audience.enemies:
            audience = witnesses.ask(audience)
        for layer in (facts, gm_facts):
            if "dice" in layer:
                layer.setdefault("real_dice", self.dice.real)
        seq = self._next_seq(audience)
        entry = Entry(
            campaign_id=self.campaign.pk,
            created_at=timezone.now(),
            seq=seq,
            revised=seq,
            kind=kind,
            author_id=self.seat.pk,
            public=audience.public,
            readers=audience.readers,
            quiet=quiet,
            facts=facts,
            gm_facts=gm_facts,
        )
        self.entries.append(entry)
        self._told.append(entry)
        self._part.first = self._part.first or entry
        if headline and self._part.headline is None:
            self._part.headline = entry

    def _next_seq(self, audience: Audience) -> int:
        last = self.entries[-1].seq if self.entries else self.campaign.last_seq
        seq, offset = next_seq(
            self.campaign.clock_offset,
            last,
            public=audience.public,
            for_players=bool(audience.readers),
        )
        writing.assign(self.campaign, clock_offset=offset)
        return seq

    def pinned(self, name: str, value: Pinned) -> Pinned:
        """This value now, and the same one whenever the action is played again.

        It keeps a choice that the fields only imply, such as how many "all of them" were.
        """
        self.recording.setdefault("pinned", {}).setdefault(name, []).append(value)
        return value

    def token(self, purpose: str = "") -> str:
        """Twelve random characters, and the same ones whenever this action is played again."""
        return self.pinned(f"token {purpose}", secrets.token_hex(6))

    def moves_since(self, seq: int) -> Iterator[Move]:
        """Those that stand between that entry and this move."""
        return Line.of(moves.rewrites_after(seq).values()).moves(seq)

    @property
    def has_told(self) -> bool:
        """In this move."""
        return bool(self._told)

    def lead_with(self, kind: str) -> None:
        """Make a headline of an entry that was told by code which could not know it for one."""
        self._part.headline = next(entry for entry in self._told if entry.kind == kind)

    def lead_with_entry(self, entry: Entry) -> None:
        self._part.headline = entry

    def refuse_or_warn(self, reason: str) -> None:
        """A rule is in the way, unless there is no reason: it stops a player, and warns the GM."""
        if reason and not self.seat.is_gm:
            raise stale(reason)
        if reason:
            self._overrule(reason)

    def _overrule(self, reason: str) -> None:
        self.warnings.append(reason)
        self.recording.setdefault("objections", []).append(crc32(reason.encode()))

    def afterwards(self, consequence: Callable[[], None]) -> None:
        """For what must be told after its cause, which the caller has yet to tell."""
        self._deferred.append(consequence)

    def settle(self) -> None:
        """Run what was put off, before going on to something that depends on it."""
        while self._deferred:
            self._deferred.pop(0)()

    def offer_correction(self, fields: Facts, **more: Any) -> None:
        """For the form that corrects it: fields that were left to their default, and its needs."""
        if offer := self._part.offer:
            given = {name: json_safe(value) for name, value in fields.items()}
            offer |= {"fields": offer["fields"] | given, **more}

    def keep_in_chain(self, row: GameRow) -> None:
        """Fill in the row's `chain` once it is known."""
        self._chained.append(row)

    def finish(self) -> None:
        """End the move, and add the entries to the journal."""
        self.end_move()
        if self.dice.entered is not None:
            self.dice.entered.finish()
        for entry in self.entries:
            for name in ENTRY_JSON:
                field: Any = Entry._meta.get_field(name)
                setattr(entry, name, as_stored(field, getattr(entry, name)))
        if self.entries:
            count = self.campaign.entry_count + len(self.entries)
            writing.assign(self.campaign, last_seq=self.entries[-1].seq, entry_count=count)
            current.state.add_entries(self.entries)

    def end_move(self) -> None:
        """Let features follow up on its changes. What comes next is undone apart from it."""
        headline = self._follow_up()
        if headline is not None:
            headline.changes, headline.dice = self.changes, self.dice.throws
            recording = {"rewrite": self.rewrite} if self.rewrite else self.recording
            headline.recording = moves.as_text(recording) if recording else ""
            for entry in self._told:
                entry.undoable = self.undoable
                if entry.retold_by is None:
                    entry.step, entry.chain = headline.seq, self.follows or headline.seq
            for row in self._chained:
                writing.assign(row, chain=headline.chain)
        elif self.changes:
            raise RuntimeError("An action that changes the game must tell the journal.")
        self.dice.throws = []
        self._start_afresh()

    def _follow_up(self) -> Entry | None:
        """Completes the recording, and gives the move's headline."""
        self.settle()
        # A rewrite leaves a state from which all this has already followed.
        if self.changes and not self.rewrite:
            game_changed(self)
            self.settle()
        state, headline = current.state, self._headline()
        if headline and moves.is_outside_the_game(headline.kind, self.changes):
            self.recording = {}
        elif state.trace:
            self.recording["reads"] = state.trace.as_text(state)
            thrown_by = {throw.get("part", 0) for throw in self.dice.throws}
            for number, part in enumerate(self._parts):
                if (entry := part.headline or part.first) and (
                    part.has_fields or number in thrown_by
                ):
                    entry.replay = part.offer
        state.trace_with(None)
        return headline

    def _headline(self) -> Entry | None:
        """Of a move in several parts, that of the first which the feed shows."""
        if self._parts[0].headline or not self._told:
            return self._parts[0].headline
        heads = (it.headline or it.first for it in self._parts if it.first)
        return min(heads, key=lambda entry: (entry.quiet, entry.seq))

    def _record(self, row: GameRow, fields: Moved) -> None:
        self.changes.append(
            {"model": layout_of(row._meta.model).label, "id": str(row.pk), "fields": fields}
        )
