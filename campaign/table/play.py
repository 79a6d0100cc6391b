"""What an action works with: the acting seat, dice, the recorder and the journal."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar
from uuid import UUID

from django.utils import timezone
from django.utils.datastructures import MultiValueDict

from campaign.table.cards import Told
from campaign.table.dice import RecordedDice
from campaign.table.events import event
from campaign.table.hiding import keeping_hidden
from campaign.table.models import Change, Entry, Facts, GameRow, Moved, Seat, json_safe
from campaign.table.numbering import next_seq
from campaign.table.refusals import stale
from campaign.table.state import writing
from campaign.table.state.queries import ENTRY_JSON
from campaign.table.state.rows import current
from campaign.table.state.values import as_stored
from rules.dice import DiceSource

Row = TypeVar("Row", bound=GameRow)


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


class Play:
    """One action in progress, on the current state."""

    def __init__(
        self,
        seat: Seat,
        *,
        faces: Sequence[int] | None = None,
        undoable: bool = True,
        dice: DiceSource | None = None,
    ) -> None:
        self.seat, self.campaign = seat, seat.campaign
        self.dice = RecordedDice(faces, dice)
        self._has_changed_anything = False
        self.action = ""
        self.author = seat  # In a correction, whoever acted first.
        self.correcting = False
        self.corrected: Facts = {}  # In a correction, what the action kept in order to play again.
        # In a correction, the fields with which prompts were answered, by the purpose of the dice.
        self.former_answers: dict[str, Facts] = {}
        self.entries: list[Entry] = []
        self.warnings: list[str] = []
        self._begin_step(undoable=undoable)

    def _begin_step(self, *, undoable: bool) -> None:
        self.undoable = undoable
        self.undoes: int | None = None
        self.follows: int | None = None  # The chain of the prompt that this step answers.
        self.changes: list[Change] = []
        self._told: list[Entry] = []
        self._headline: Entry | None = None
        self._replay: Facts = {}
        self._deferred: list[Callable[[], None]] = []
        self._chained: list[Any] = []

    def create(self, model: type[Row], **values: Any) -> Row:
        row = writing.add(model, **values)
        self._record(row, {"archived": [True, False]})
        return row

    def change(self, row: GameRow, **values: Any) -> Moved:
        """Set fields to ids or JSON-safe values; return `[before, after]` for those that moved."""
        if not self.seat.is_gm:
            values = {field: keeping_hidden(row, field, value) for field, value in values.items()}
        moved = {
            field: [row.stored(field), json_safe(value)]
            for field, value in row.settled(values).items()
            if row.stored(field) != json_safe(value)
        }
        if moved:
            if row.created_at is None:  # A row of defaults, stored only now that it first differs.
                writing.assign(row, created_at=timezone.now())
            writing.assign(row, **{field: after for field, (_, after) in moved.items()})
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

        The step goes by the title of its `headline`, which is by default its first entry.
        """
        kind, facts = told
        whole = for_gm.facts if for_gm else {}
        gm_facts = {key: it for key, it in whole.items() if key not in facts or facts[key] != it}
        if audience.enemies:
            audience = witnesses.ask(audience)
        for layer in (facts, gm_facts):
            if "dice" in layer:
                layer.setdefault("real_dice", self.dice.real)
                layer["corrected"] = self.correcting
        last = self.entries[-1].seq if self.entries else self.campaign.last_seq
        seq, offset = next_seq(
            self.campaign.clock_offset,
            last,
            public=audience.public,
            for_players=bool(audience.readers),
        )
        writing.assign(self.campaign, clock_offset=offset)
        entry = Entry(
            campaign_id=self.campaign.pk,
            created_at=timezone.now(),
            seq=seq,
            revised=seq,
            kind=kind,
            author_id=self.author.pk,
            public=audience.public,
            readers=audience.readers,
            quiet=quiet,
            facts=facts,
            gm_facts=gm_facts,
        )
        self.entries.append(entry)
        self._told.append(entry)
        if headline and self._headline is None:
            self._headline = entry

    def token(self, purpose: str = "") -> str:
        """Twelve random characters, and the same ones whenever this action is played again."""
        return secrets.token_hex(6)

    @property
    def has_told(self) -> bool:
        """In this step."""
        return bool(self._told)

    @contextmanager
    def servers_dice(self) -> Iterator[None]:
        """For what follows from an action unasked: it takes no real dice, and is not corrected."""
        former = self.dice, self.correcting
        self.dice, self.correcting = RecordedDice(None, self.dice.source), False
        yield
        self.dice, self.correcting = former

    def lead_with(self, kind: str) -> None:
        """Make a headline of an entry that was told by code which could not know it for one."""
        self._headline = next(entry for entry in self._told if entry.kind == kind)

    def refuse_or_warn(self, reason: str) -> None:
        """A rule is in the way, unless there is no reason: it stops a player, and warns the GM."""
        if not reason or self.correcting:
            return
        if not self.seat.is_gm:
            raise stale(reason)
        self.warnings.append(reason)

    def afterwards(self, consequence: Callable[[], None]) -> None:
        """For what must be told after its cause, which the caller has yet to tell."""
        self._deferred.append(consequence)

    def settle(self) -> None:
        """Run what was put off, before going on to something that depends on it."""
        while self._deferred:
            self._deferred.pop(0)()

    def offer_correction(self, fields: Facts, **more: Any) -> None:
        """These fields, sent to the same action, would play it again."""
        fields = {name: json_safe(value) for name, value in fields.items()}
        self._replay = {"action": self.action, "fields": fields, **more}

    def offer_its_dice(self, sent: MultiValueDict[str, str]) -> None:
        """Where the GM's action offered no correction of its own, its dice can still be changed."""
        if self.dice.throws and self.author.is_gm and not self._replay:
            fields = {name: each for name, each in sent.lists() if name != "faces"}
            self.offer_correction(fields, dice_only=True)

    def keep_in_chain(self, row: GameRow) -> None:
        """Fill in the row's `chain` once it is known."""
        self._chained.append(row)

    def next_step(self) -> None:
        """What follows is undone apart from what came before."""
        self._close_step()
        self._begin_step(undoable=True)

    def next_step_in_chain(self) -> None:
        """What follows is corrected apart, but undone with the action's first step."""
        self.next_step()
        self.follows = self.entries[0].seq

    def finish(self) -> None:
        """Let features follow up on the changes, then add the entries to the journal."""
        self.settle()
        # An undo puts back a state from which all this has already followed.
        if self._has_changed_anything and self.action != "undo":
            game_changed(self)
        self._close_step()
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

    def _close_step(self) -> None:
        self.settle()
        if not self._told:
            if self.changes:
                raise RuntimeError("An action that changes the game must tell the journal.")
            return
        headline = self._headline or self._told[0]
        headline.changes, headline.replay = self.changes, self._replay
        if self.correcting and self._replay:
            # So that correcting it back finds the dice and the answers that this one did not use.
            headline.replay |= {"spare": self.dice.unused(), "answers": self.former_answers}
        headline.dice, self.dice.throws = self.dice.throws, []
        for entry in self._told:
            entry.step, entry.chain = headline.seq, self.follows or headline.seq
            entry.undoable, entry.undoes = self.undoable, self.undoes
        for row in self._chained:
            writing.assign(row, chain=headline.chain)
        self._has_changed_anything |= not self.undoable

    def _record(self, row: GameRow, fields: Moved) -> None:
        self._has_changed_anything = True
        self.changes.append({"model": row._meta.label_lower, "id": str(row.pk), "fields": fields})
