"""What a seat sees. Features add sections, each listing the fields that it lets out.

Templates and the API get these plain values and never a model, so hidden is the default.
"""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from campaign.table import presence
from campaign.table.loading import Loader
from campaign.table.models import Facts, Seat

Builder = TypeVar("Builder", bound=Callable[["View"], Any])


@dataclass(frozen=True)
class Section:
    build: Callable[["View"], Any]
    # True if any entry can change it, even one that changes no game state.
    follows_journal: bool
    # True if it reads rows that move.
    follows_moves: bool
    # True if it is the shared screen's own, which no other seat builds.
    screen_only: bool


SECTIONS: dict[str, Section] = {}


def section(
    name: str,
    *,
    follows_journal: bool = False,
    follows_moves: bool = False,
    screen_only: bool = False,
) -> Callable[[Builder], Builder]:
    def register(build: Builder) -> Builder:
        SECTIONS[name] = Section(build, follows_journal, follows_moves, screen_only)
        return build

    return register


def seated_sections() -> list[str]:
    return [name for name, each in SECTIONS.items() if not each.screen_only]


class View(Loader):
    """One seat's view at one moment, in the active language. Sections are built on demand."""

    def __init__(self, seat: Seat, built: Facts | None = None) -> None:
        super().__init__(seat)
        self._sections: Facts = dict(built or {})

    def __getitem__(self, name: str) -> Any:
        if name not in self._sections:
            self._sections[name] = SECTIONS[name].build(self)
        return self._sections[name]

    def some(self, *names: str) -> Facts:
        return {name: self[name] for name in names}

    def digest(self, name: str) -> str:
        return hashlib.blake2s(json.dumps(self[name]).encode(), digest_size=6).hexdigest()

    def as_json(self) -> Facts:
        return self.some(*seated_sections())


@section("campaign")
def campaign_section(view: View) -> Facts:
    return {"id": str(view.seat.campaign_id), "name": view.seat.campaign.name}


@section("seat")
def seat_section(view: View) -> Facts:
    return {"id": str(view.seat.id), "role": view.seat.role, "name": view.seat.name}


@section("online")
def online_section(view: View) -> list[str]:
    return presence.online(view.seat.campaign_id) if view.seat.is_gm else []
