"""What an action works with: the acting seat, dice, the recorder and the journal."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar
from uuid import UUID

from campaign.table.cards import searchable_words
from campaign.table.models import Entry, Facts, GameRow, Seat
from campaign.table.refusals import stale
from rules.dice import DiceSource, EnteredDice, RandomDice, Sides

Row = TypeVar("Row", bound=GameRow)


@dataclass(frozen=True)
class Audience:
    """Who reads an entry besides the GM."""

    public: bool = False
    reader_id: UUID | None = None


EVERYONE = Audience(public=True)
GM_ALONE = Audience()


def gm_and(seat: Seat | None) -> Audience:
    return GM_ALONE if seat is None or seat.is_gm else Audience(reader_id=seat.id)


class RecordedDice:
    """The server's dice, or faces read off real ones. Each throw is kept with its purpose."""

    def __init__(self, faces: Sequence[int] | None) -> None:
        self.entered = None if faces is None else EnteredDice(faces)
        self.source: DiceSource = self.entered or RandomDice(secrets.SystemRandom())
        self.throws: list[Facts] = []
        self.asking = ""  # Whose die comes next, for the keypad, where that is not obvious.

    def roll(self, count: int, sides: Sides, purpose: str) -> list[int]:
        faces = self.source.roll(count, sides, purpose)
        self.throws.append({"purpose": purpose, "sides": sides, "faces": faces})
        return faces

    @property
    def real(self) -> bool:
        return self.entered is not None


class Play:
    """One action in progress, inside its transaction."""

    def __init__(self, seat: Seat, *, faces: Sequence[int] | None, undoable: bool) -> None:
        self.seat = seat
        self.campaign = seat.campaign
        self.dice = RecordedDice(faces)
        self.undoable = undoable
        self.undoes: int | None = None
        self.changes: list[Facts] = []
        self.entries: list[Entry] = []
        self.warnings: list[str] = []

    def create(self, model: type[Row], **values: Any) -> Row:
        row = model(campaign=self.campaign, **values)
        model._default_manager.bulk_create([row])
        self._record(row, {"archived": [True, False]})
        return row

    def change(self, row: GameRow, **values: Any) -> Facts:
        """Set fields to JSON-safe values; return `[before, after]` for those that moved."""
        moved = {
            field: [getattr(row, field), value]
            for field, value in row.settled(values).items()
            if getattr(row, field) != value
        }
        if moved:
            if row._state.adding:  # A row of defaults, stored only now that it first differs.
                type(row)._default_manager.bulk_create([row])
            updates = {field: after for field, (_, after) in moved.items()}
            type(row)._default_manager.filter(pk=row.pk).update(**updates)
            for field, value in updates.items():
                setattr(row, field, value)
            self._record(row, moved)
        return moved

    def tell(
        self,
        kind: str,
        audience: Audience,
        facts: Facts,
        *,
        gm_facts: Facts | None = None,
        quiet: bool = False,
    ) -> None:
        """Add an entry. `gm_facts` are laid over `facts` for the GM, and reach nobody else."""
        for layer in (facts, gm_facts or {}):
            if self.dice.real and "dice" in layer:
                layer["real_dice"] = True
        seq = self.campaign.last_seq + len(self.entries) + 1
        self.entries.append(
            Entry(
                campaign=self.campaign,
                seq=seq,
                chain=self.campaign.last_seq + 1,
                revised=seq,
                kind=kind,
                author=self.seat,
                public=audience.public,
                reader_id=audience.reader_id,
                quiet=quiet,
                facts=facts,
                gm_facts=gm_facts or {},
                words=searchable_words(kind, facts),
                gm_words=searchable_words(kind, {**facts, **gm_facts}) if gm_facts else "",
            )
        )

    def object(self, reason: str) -> None:
        """A rule is in the way: it stops a player, and only warns the GM."""
        if not self.seat.is_gm:
            raise stale(reason)
        self.warnings.append(reason)

    def write_journal(self) -> None:
        if self.dice.entered is not None:
            self.dice.entered.finish()
        if not self.entries:
            if self.changes:
                raise RuntimeError("An action that changes the game must tell the journal.")
            return
        self.entries[0].changes = self.changes
        self.entries[0].dice = self.dice.throws
        for entry in self.entries:
            entry.undoable, entry.undoes = self.undoable, self.undoes
        Entry.objects.bulk_create(self.entries)
        self.campaign.last_seq = self.entries[-1].seq
        if self.changes or not self.undoable:
            self.campaign.changed_seq = self.campaign.last_seq
        self.campaign.save(update_fields=["last_seq", "changed_seq"])

    def _record(self, row: GameRow, fields: Facts) -> None:
        self.changes.append({"model": row._meta.label_lower, "id": str(row.pk), "fields": fields})
