"""What a seat sees. Features add sections, each listing the fields that it lets out.

Templates and the API get these plain values and never a model, so hidden is the default.
"""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, cast

from django.db.models import QuerySet

from campaign.table import columns, presence, render_cache
from campaign.table.columns import Mask, Traced
from campaign.table.hiding import without_hidden
from campaign.table.loading import COMMON, Loaded, Loader
from campaign.table.models import Facts, Role, Seat
from campaign.table.registry import enrol
from campaign.table.sharing import Shared
from rules.hidden_text import may_hide

DIGEST_LENGTH = 12

Builder = TypeVar("Builder", bound=Callable[["View"], Any])


@dataclass(frozen=True)
class Section:
    build: Callable[["View"], Any]
    # True if any entry can change it, even one that changes no game state.
    follows_journal: bool = False
    # True if it reads rows that move.
    follows_moves: bool = False
    # True if it shows who is online, which no action writes.
    follows_presence: bool = False
    # True if it is the shared screen's own, which no other seat builds.
    screen_only: bool = False
    # True if it serves only to keep pages up to date, and so is no part of the API.
    page_only: bool = False


SECTIONS: dict[str, Section] = {}
# What a seat has in sight. When it changes, sections that read `columns.VIEWPOINT` are built again.
VIEWPOINTS: list[Callable[[Seat], object]] = []


def section(name: str, **traits: bool) -> Callable[[Builder], Builder]:
    """It is built again once an action has written a column that it read."""

    def register(build: Builder) -> Builder:
        enrol(SECTIONS, name, Section(build, **traits))
        return build

    return register


def outline(name: str, *, without: Collection[str]) -> None:
    """Add "NAME:outline": its row or rows less some fields, for panels that do not show those.

    Their templates get it as NAME, and are not drawn again when only those fields change.
    """
    section(f"{name}:outline", page_only=True)(lambda view: without_fields(view[name], without))


def without_fields(rows: Any, fields: Collection[str]) -> Any:
    if isinstance(rows, list):
        return [without_fields(row, fields) for row in rows]
    return rows and {key: value for key, value in rows.items() if key not in fields}


def seated_sections() -> list[str]:
    return [name for name, each in SECTIONS.items() if not (each.screen_only or each.page_only)]


class View(Loader):
    """One seat's view at one moment, in the active language. Sections are built on demand."""

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self._sections: dict[str, Traced[Any]] = {}
        self._hashes: dict[str, str] = {}

    def __getitem__(self, name: str) -> Any:
        return self._section(name).use()

    def load(self, loader: Callable[[Seat], Loaded]) -> Loaded:
        return cast(Loaded, self.work_out(_reader_of(loader)))

    def work_out(self, reader: Callable[["View"], Loaded]) -> Loaded:
        """Like `load`, for a reader that builds on other loaders."""
        if (loaded := self._loaded.get(reader)) is None:
            loaded = self._loaded[reader] = self._work_out(reader)
        return cast(Loaded, loaded.use())

    def some(self, *names: str) -> Facts:
        return {name: self[name] for name in names}

    def digest(self, name: str) -> str:
        return self.hash(name)[:DIGEST_LENGTH]

    def hash(self, name: str) -> str:
        value = self[name]
        if name not in self._hashes:
            self._hashes[name] = render_cache.hash_of(value)
        return self._hashes[name]

    def reads(self, name: str) -> Mask:
        return self._section(name).reads

    def as_json(self) -> Facts:
        return self.some(*seated_sections())

    def _section(self, name: str) -> Traced[Any]:
        if name not in self._sections:
            self._sections[name] = columns.trace(self._build, name)
        return self._sections[name]

    def _build(self, name: str) -> Any:
        value = SECTIONS[name].build(self)
        if self.seat.is_gm:
            return value
        # The hash needs this JSON anyway, and most sections hide nothing.
        if may_hide(written := json.dumps(value)):
            return without_hidden(value)
        self._hashes[name] = render_cache.hash_of_text(written)
        return value

    def _work_out(self, reader: Callable[["View"], Loaded]) -> Traced[Loaded]:
        return columns.trace(reader, self)


class LiveView(View):
    """For a page that is already open: it starts from what its table last read."""

    def _work_out(self, reader: Callable[[View], Loaded]) -> Traced[Loaded]:
        if reader not in COMMON:
            return super()._work_out(reader)
        role = Role.GM if COMMON[reader] and self.seat.is_gm else Role.PLAYER
        return _shared(reader, role).traced(self.seat.campaign)


@cache
def _shared(reader: Callable[[View], Any], role: str) -> Shared[Any]:
    # Through nobody's seat, so that nothing of one player's can reach another.
    return Shared(lambda campaign: reader(LiveView(Seat(campaign=campaign, role=role))))


@cache
def _reader_of(loader: Callable[[Seat], Loaded]) -> Callable[[View], Loaded]:
    def read(view: View) -> Loaded:
        loaded = loader(view.seat)
        if isinstance(loaded, QuerySet):
            len(loaded)  # Run later, its query would count only for the first section to use it.
        return loaded

    if (function := getattr(loader, "__func__", loader)) in COMMON:
        COMMON[read] = COMMON[function]
    return read


@section("campaign")
def campaign_section(view: View) -> Facts:
    return {"id": str(view.seat.campaign_id), "name": view.seat.campaign.name}


@section("seat")
def seat_section(view: View) -> Facts:
    return {"id": str(view.seat.id), "role": view.seat.role, "name": view.seat.name}


@section("online", follows_presence=True)
def online_section(view: View) -> list[str]:
    return presence.online(view.seat.campaign_id) if view.seat.is_gm else []


@section("revision", page_only=True)
def revision_section(view: View) -> int | None:
    """Any change has the GM's fragments fetched again, which spares building every sheet to see."""
    if not view.seat.is_gm:
        return None
    columns.note(columns.mask_of(columns.ANYTHING))
    return view.seat.campaign.changed_seq
