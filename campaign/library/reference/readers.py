"""Whose copy it is. A player's holds the general rules, and of the rest only what they have met."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q

from campaign.content.rulebook import READ, Rulebook, rulebook
from campaign.content.shelf import built_in
from campaign.creatures.gear.reach import party_weapons
from campaign.creatures.sheets import access
from campaign.creatures.sheets.abilities import ability_label, defence_label, naming
from campaign.creatures.sheets.panels import outsiders_section, party_section, sheets_section
from campaign.table import journal
from campaign.table.hiding import without_hidden
from campaign.table.searching import folded
from campaign.table.state import history
from campaign.table.state.remembering import remembered
from campaign.table.view import View
from campaign.table.wording import in_language
from campaign.world.camp.models import Camp
from campaign.world.journey.panels import journey_section
from rules.damage import RANK_NEEDED, Fired
from rules.packs import DamageType, Entry, GiveStatus, Status


@dataclass(frozen=True)
class Reader:
    book: Rulebook
    camp: Camp
    is_gm: bool
    met: frozenset[str]

    def knows(self, topic: str) -> bool:
        return self.is_gm or topic in self.met

    def listed(self, kind: str) -> list[Any]:
        """For a table of the general rules. What the GM added to it has to be met first."""
        entries, usual = getattr(self.book, kind), built_in(kind)
        return [it for key, it in entries.items() if key in usual or self.knows(f"{kind}-{key}")]

    def is_own(self, kind: str, entry: Entry) -> bool:
        """What the GM has added or changed must not pass for a written rule."""
        return entry != built_in(kind).get(entry.key)

    def ability(self, key: str) -> str:
        return ability_label(naming(), key)

    @property
    def defence(self) -> str:
        return defence_label(self.book.core.key)

    @property
    def damage_types(self) -> list[DamageType]:
        return [each for key, each in self.book.damage_types.items() if self.knows(f"type-{key}")]

    @property
    def statuses(self) -> list[Status]:
        """A damage type's page names its statuses, so they come with it."""
        named = {key for each in self.damage_types for key in statuses_given_by(each)}
        known = (
            each
            for key, each in self.book.statuses.items()
            if key in named or self.knows(f"status-{key}")
        )
        return sorted(known, key=lambda each: folded(in_language(each.name)))


def statuses_given_by(damage_type: DamageType) -> list[str]:
    lines = (Fired(damage_type, key).line for key in RANK_NEEDED)
    effects = (effect for line in lines for effect in (*line.at_once, line.unless_saved))
    return list(dict.fromkeys(each.status for each in effects if isinstance(each, GiveStatus)))


def reader_of(view: View) -> Reader:
    seat, camp = view.seat, Camp.current()
    book = rulebook()
    met: set[str] = set()
    if not seat.is_gm:
        book = replace(book, **{kind: _shown(kind, getattr(book, kind)) for kind in READ})
        met = {*_in_journal(view), *_on_sheets(view), *_in_hand(view)}
        met |= {f"event-{key}" for key in camp.met}
        met |= {f"terrains-{leg['terrain']}" for leg in journey_section(view).get("legs", ())}
    return Reader(book, camp, seat.is_gm, frozenset(met))


def _shown(kind: str, entries: dict[str, Entry]) -> Any:
    usual = built_in(kind)
    return {key: it if it is usual.get(key) else without_hidden(it) for key, it in entries.items()}


def _in_journal(view: View) -> Iterator[str]:
    held = (it for it in history.held() if journal.may_read(view.seat, it) and not it.undone)
    for topics in (*(entry.topics for entry in held), *_older_topics(str(view.seat.pk))):
        yield from topics.split()


@remembered
def _older_topics(seat_id: str) -> set[str]:
    entries = history.older().filter(Q(public=True) | Q(readers__contains=seat_id), undone=False)
    return set(entries.values_list("topics", flat=True).distinct())


def _on_sheets(view: View) -> Iterator[str]:
    """Read from the seat's own view, which has already left the secrets out."""
    for creature in (*party_section(view), *outsiders_section(view)):
        yield from (f"status-{each['key']}" for each in creature["statuses"])
    for sheet in sheets_section(view):
        yield from (f"status-{each['key']}" for each in sheet["own_statuses"])
        yield from (each["key"] for each in sheet["immunities"])
    if access.controlled(view.seat).where(psychic=True):
        yield "duel"


def _in_hand(view: View) -> Iterator[str]:
    return (f"type-{key}" for item in party_weapons(view.seat) for key in item.damage_types)
