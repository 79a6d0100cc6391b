"""The game as played right: the moves that stand, in order, each in its latest version.

A move is one action, known by its place: the number of its headline entry. An undo, a correction
or a return to a bookmark is a rewrite. It alters no entry's record, but lists in its own the moves
that it drops, brings back, or has played again with another outcome.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self
from zlib import crc32

from django.apps import apps
from pydantic_core import from_json
from typing_extensions import TypedDict

from campaign.table.journal import ARRIVALS, TALK
from campaign.table.models import Change, Entry, Facts, GameRow
from campaign.table.state import history
from campaign.table.state.rows import Held

REWRITE = '{"rewrite":'  # How the recording of a rewrite starts.

Fields = dict[str, str | list[str]]  # As a form would have posted them.


class Recording(TypedDict, total=False):
    """How to play a move again. One with no `action` can only make the same changes."""

    action: str
    fields: Fields
    parts: dict[str, Fields]  # Corrections to the actions that it played within itself.
    by: str  # The mark of a player's seat. With none, the GM played it.
    seating: str  # Who held which characters.
    real_dice: bool
    language: str
    edition: str
    reads: str  # See `state.tracing`.
    pinned: dict[str, list[str | int]]  # See `Play.pinned`.
    objections: list[int]  # Checksums of the rules that stood in its way, and were overruled.
    corrected: bool
    kept: bool  # By the GM, although it no longer held.
    lapsed: bool  # It answers a prompt that is no longer raised, and waits in case it is again.
    upload: bool


class Version(TypedDict):
    recording: Recording
    changes: list[Change]
    dice: list[Facts]  # Those that it has ever thrown.
    # The changes of the versions that were really played, where `changes` are not: those of a
    # move that cannot be played again, and the creation of rows that it no longer makes.
    made: list[Change]


class Rewrite(TypedDict):
    action: str
    chosen: list[int]  # The places that the GM changed. The others followed.
    versions: dict[str, Version | None]  # By place. None is the move as it was first played.
    dropped: list[int]
    restored: list[int]
    # Pairs of a step and one of its entries, which became undone or ceased to be.
    struck: list[list[int]]
    shown: list[list[int]]
    stays: bool  # It changed only what a return to a bookmark leaves alone.


class Move(NamedTuple):
    place: int
    chain: int
    kind: str
    undoable: bool
    recording: Recording
    changes: list[Change]
    dice: list[Facts]
    made: list[Change]

    @property
    def can_be_played(self) -> bool:
        return "action" in self.recording

    @property
    def stays(self) -> bool:
        """Whether it is no part of the game: a matter of seats, talk, a text or an upload."""
        if self.can_be_played:
            return False
        is_apart = self.recording.get("upload") or not self.undoable
        return bool(is_apart or is_outside_the_game(self.kind, self.changes))

    @property
    def version(self) -> Version:
        return Version(
            recording=self.recording, changes=self.changes, dice=self.dice, made=self.made
        )


@dataclass
class Line:
    """What some rewrites have made of the moves before them."""

    versions: dict[int, Version | None] = field(default_factory=dict)
    stands: dict[int, bool] = field(default_factory=dict)
    # The dice of every version that a move has had, so that none is thrown twice.
    thrown: dict[int, list[list[Facts]]] = field(default_factory=dict)

    @classmethod
    def of(cls, rewrites: Iterable[Rewrite]) -> Self:
        line = cls()
        for each in rewrites:
            for place, version in each["versions"].items():
                line.versions[int(place)] = version
                line.thrown.setdefault(int(place), []).append(version["dice"] if version else [])
            line.stands |= dict.fromkeys(each["dropped"], False)
            line.stands |= dict.fromkeys(each["restored"], True)
        return line

    def __or__(self, later: "Line") -> "Line":
        return Line(
            self.versions | later.versions, self.stands | later.stands, self.thrown | later.thrown
        )

    def state_of(self, place: int) -> tuple[bool, Version | None]:
        return self.stands.get(place, True), self.versions.get(place)

    def move(self, first_played: Move) -> Move | None:
        stands, version = self.state_of(first_played.place)
        return (first_played._replace(**version) if version else first_played) if stands else None

    def moves(self, after: int) -> Iterator[Move]:
        return filter(None, map(self.move, as_first_played(after)))


def as_first_played(after: int) -> Iterator[Move]:
    """Oldest first, a page at a time, whether they still stand or not."""
    for place, chain, kind, undoable, recording, changes, dice in history.headlines(after):
        if not recording.startswith(REWRITE):
            read: Recording = from_json(recording) if recording else {}
            yield Move(place, chain, kind, undoable, read, changes, dice, [])


def rewrites_after(seq: int) -> dict[int, Rewrite]:
    """By the number of their headline, oldest first."""
    return {at: from_json(text)["rewrite"] for at, text in history.recordings(seq, REWRITE)}


def rewrite_of(headline: Entry) -> Rewrite | None:
    is_one = headline.recording.startswith(REWRITE)
    return from_json(headline.recording)["rewrite"] if is_one else None


def corrections_in(rewrites: dict[int, Rewrite]) -> dict[int, int]:
    """By the number of its headline, the place that each one corrected."""
    return {seq: it["chosen"][0] for seq, it in rewrites.items() if it["action"] == "correct"}


def as_text(recording: object) -> str:
    return json.dumps(recording, separators=(",", ":"))


def is_outside_the_game(kind: str, changes: list[Change]) -> bool:
    return kind in TALK or kind in ARRIVALS or (bool(changes) and not any(map(is_game, changes)))


def is_game(change: Change) -> bool:
    model = model_named(change["model"])
    if model is None or not issubclass(model, GameRow):
        return False
    return model.is_game and not model.typed_fields.issuperset(change["fields"])


def texts_in(changes: Iterable[Change]) -> list[Change]:
    """The part of them that is not the game."""
    texts = []
    for change in changes:
        model: Any = model_named(change["model"])
        fields = change["fields"]
        if is_game(change):
            fields = {name: fields[name] for name in model.typed_fields & fields.keys()}
        texts += [change | {"fields": fields}] if fields else []
    return texts


@cache
def model_named(label: str) -> type[Held] | None:
    """None if the entry has outlived it."""
    try:
        model: type[Held] = apps.get_model(label)
    except LookupError:
        return None
    return model


@cache
def edition() -> str:
    """It changes with the code and the built-in content, and so whenever the rules may have."""
    checksum, root = 0, Path(__file__).parents[2]
    for pattern in ("rules/data/**/*.json", "rules/**/*.py", "campaign/**/*.py", "combat/**/*.py"):
        for path in sorted(root.glob(pattern)):
            checksum = crc32(path.read_bytes(), checksum)
    return f"{checksum:x}"
