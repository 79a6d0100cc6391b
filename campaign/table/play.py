"""What an action works with: the acting seat, dice, the recorder and the journal."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar
from uuid import UUID

from django.utils.datastructures import MultiValueDict

from campaign.table import columns, progress
from campaign.table.cards import card_of, searchable_words
from campaign.table.dice import RecordedDice
from campaign.table.hiding import keeping_hidden
from campaign.table.loading import Loader
from campaign.table.models import Campaign, Entry, Facts, GameRow, Seat, json_safe
from campaign.table.numbering import next_seq
from campaign.table.refusals import stale
from campaign.table.sharing import Workbench

Row = TypeVar("Row", bound=GameRow)

KEPT_UP_BY_ACTIONS = (*progress.FIELDS, "clock_offset", "last_row_serial")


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


# What features do once an action has changed the game, such as seeing what has come into sight.
AFTER_CHANGES: list[Callable[["Play"], None]] = []
# Each keeps, of an audience that names enemies, the readers who see them.
NARROWINGS: list[Callable[[Campaign, Audience], Audience]] = []


class Play(Loader):
    """One action in progress, inside its transaction."""

    def __init__(
        self,
        seat: Seat,
        *,
        faces: Sequence[int] | None,
        undoable: bool,
        written: Collection[str] = (columns.EVERYTHING,),
    ) -> None:
        """`written` is from `columns.noting_writes`, and fills up as the action goes."""
        super().__init__(seat)
        self._written = written
        self.campaign = seat.campaign
        self._workbench = self.campaign.workbench = Workbench()
        self.dice = RecordedDice(faces)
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
        self.changes: list[Facts] = []
        self._told: list[Entry] = []
        self._headline: Entry | None = None
        self._replay: Facts = {}
        self._deferred: list[Callable[[], None]] = []
        self._chained: list[Any] = []

    def create(self, model: type[Row], **values: Any) -> Row:
        self.campaign.last_row_serial += 1
        row = model(campaign=self.campaign, serial=self.campaign.last_row_serial, **values)
        model._default_manager.bulk_create([row])
        self._record(row, {"archived": [True, False]})
        return row

    def change(self, row: GameRow, **values: Any) -> Facts:
        """Set fields to ids or JSON-safe values; return `[before, after]` for those that moved."""
        if not self.seat.is_gm:
            values = {field: keeping_hidden(row, field, value) for field, value in values.items()}
        moved = {
            field: [row.stored(field), json_safe(value)]
            for field, value in row.settled(values).items()
            if row.stored(field) != json_safe(value)
        }
        if moved:
            if row._state.adding:  # A row of defaults, stored only now that it first differs.
                type(row)._default_manager.bulk_create([row])
            updates = {field: after for field, (_, after) in moved.items()}
            type(row)._default_manager.filter(pk=row.pk).update(**updates)
            for field, value in updates.items():
                column: Any = row._meta.get_field(field)
                setattr(row, field, column.to_python(value) if column.is_relation else value)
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
        headline: bool = False,
    ) -> None:
        """Add an entry. `gm_facts` are laid over `facts` for the GM, and reach nobody else.

        The step goes by the title of its `headline`, which is by default its first entry.
        """
        for narrow in NARROWINGS if audience.enemies else ():
            audience = narrow(self.campaign, audience)
        for layer in (facts, gm_facts or {}):
            if "dice" in layer:
                layer.setdefault("real_dice", self.dice.real)
                layer["corrected"] = self.correcting
        last = self.entries[-1].seq if self.entries else self.campaign.last_seq
        seq = next_seq(
            self.campaign, last, public=audience.public, for_players=bool(audience.readers)
        )
        entry = Entry(
            campaign=self.campaign,
            seq=seq,
            revised=seq,
            kind=kind,
            author=self.author,
            public=audience.public,
            readers=audience.readers,
            quiet=quiet,
            facts=facts,
            gm_facts=gm_facts or {},
            words=searchable_words(kind, facts),
            gm_words=searchable_words(kind, {**facts, **gm_facts}) if gm_facts else "",
            topics=" ".join(card_of(kind, facts).topics),
        )
        self.entries.append(entry)
        self._told.append(entry)
        if headline and self._headline is None:
            self._headline = entry

    @property
    def has_told(self) -> bool:
        """In this step."""
        return bool(self._told)

    @contextmanager
    def servers_dice(self) -> Iterator[None]:
        """For what follows from an action unasked: it takes no real dice, and is not corrected."""
        former = self.dice, self.correcting
        self.dice, self.correcting = RecordedDice(None), False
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
        self.forget()

    def next_step_in_chain(self) -> None:
        """What follows is corrected apart, but undone with the action's first step."""
        self.next_step()
        self.follows = self.entries[0].seq

    def write_journal(self) -> None:
        self.settle()
        campaign = self.campaign
        # An undo puts back a state from which all this has already followed.
        if (campaign.is_changing or campaign.is_moving) and self.action != "undo":
            for follow in AFTER_CHANGES:
                follow(self)
        self._close_step()
        if self.dice.entered is not None:
            self.dice.entered.finish()
        if self.entries:
            Entry.objects.bulk_create(self.entries)
            campaign.last_seq = self.entries[-1].seq
            campaign.entry_count += len(self.entries)
            if campaign.is_changing:
                campaign.changed_seq = campaign.last_seq
            if campaign.is_moving:
                campaign.moved_seq = campaign.last_seq
            columns.log_writes(campaign, self._names_written())
            campaign.save(update_fields=KEPT_UP_BY_ACTIONS)
            self._workbench.hand_over(campaign)
        campaign.workbench = None

    def _names_written(self) -> Iterator[str]:
        yield from self._written
        if self.campaign.is_changing or self.campaign.is_moving:
            yield columns.ANYTHING
        if not all(entry.undoable for entry in self.entries):
            yield columns.EVERYTHING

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
            type(row)._default_manager.filter(pk=row.pk).update(chain=headline.chain)
        self.campaign.is_changing |= not self.undoable

    def _record(self, row: GameRow, fields: Facts) -> None:
        self._workbench.writes.append((row, fields))
        self.campaign.is_moving |= row.moves
        self.campaign.is_changing |= not row.moves
        self.changes.append({"model": row._meta.label_lower, "id": str(row.pk), "fields": fields})
