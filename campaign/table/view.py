"""What a seat sees. Features add sections, each listing the fields that it lets out.

Templates and the API get these plain values and never a model, so hidden is the default.
"""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from campaign.table import presence
from campaign.table.models import Facts, Seat

Loaded = TypeVar("Loaded")
Builder = TypeVar("Builder", bound=Callable[["View"], Any])


@dataclass(frozen=True)
class Section:
    build: Callable[["View"], Any]
    # True if any entry can change it, even one that changes no game state.
    follows_journal: bool


SECTIONS: dict[str, Section] = {}


def section(name: str, *, follows_journal: bool = False) -> Callable[[Builder], Builder]:
    def register(build: Builder) -> Builder:
        SECTIONS[name] = Section(build, follows_journal)
        return build

    return register


class View:
    """One seat's view at one moment, in the active language. Sections are built on demand."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self._sections: Facts = {}
        self._loaded: dict[object, Any] = {}

    def __getitem__(self, name: str) -> Any:
        if name not in self._sections:
            self._sections[name] = SECTIONS[name].build(self)
        return self._sections[name]

    def load(self, loader: Callable[[Seat], Loaded]) -> Loaded:
        """Rows that several sections need, read once."""
        if loader not in self._loaded:
            self._loaded[loader] = loader(self.seat)
        loaded: Loaded = self._loaded[loader]
        return loaded

    def digest(self, name: str) -> str:
        return hashlib.blake2s(json.dumps(self[name]).encode(), digest_size=6).hexdigest()

    def as_json(self) -> Facts:
        return {name: self[name] for name in SECTIONS}


@section("campaign")
def campaign_section(view: View) -> Facts:
    return {"id": str(view.seat.campaign_id), "name": view.seat.campaign.name}


@section("seat")
def seat_section(view: View) -> Facts:
    return {"id": str(view.seat.id), "role": view.seat.role, "name": view.seat.name}


@section("online")
def online_section(view: View) -> list[str]:
    return presence.online(view.seat.campaign_id) if view.seat.is_gm else []
