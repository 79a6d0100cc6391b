"""The journal as it is read between games: by whom, in which time zone, and by evening."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from uuid import UUID
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.db.models import QuerySet

from campaign.story.notebook.entries import handout
from campaign.story.notebook.reading import readable
from campaign.story.notebook.words import shown_text
from campaign.table import journal
from campaign.table.cards import Card
from campaign.table.models import Entry, Facts, Role, Seat

LONGEST_BREAK = timedelta(hours=5)
# It takes one of these kinds of entry, or this many of any, to make an evening.
SIGNS_OF_PLAY = {
    *("scene", "title_shown", "fight_started", "attack", "march", "nightfall", "loot_opened"),
}
FEWEST_ENTRIES = 15


def any_player(seat: Seat) -> Seat:
    """A seat that is never stored, and so reads only what every player may."""
    return Seat(id=UUID(int=0), campaign=seat.campaign, role=Role.PLAYER)


def zone_named(name: str) -> tzinfo:
    """The browser names its own. Without one, times are in UTC."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return UTC


class Reader:
    """Gives an entry's card as a seat reads it.

    A `handout` entry has no title for players, so it takes that of its page while they have it.
    """

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.titles = {str(it.part): shown_text(it.title) for it in readable(seat) if not it.block}

    def facts(self, entry: Entry) -> Facts:
        return journal.facts_shown(entry, self.seat)

    def card(self, entry: Entry) -> Card:
        untitled = entry.kind == "handout" and not (self.seat.is_gm or entry.undone)
        if untitled and (title := self.titles.get(entry.facts["note"])):
            return handout.card(title=title)
        return journal.card_for(entry, self.seat)


@dataclass
class Evening:
    first: int  # The seq of its first entry.
    began: datetime
    ended: datetime
    entries: int = 0
    was_played: bool = False


def standing_entries(reader: Seat) -> QuerySet[Entry]:
    return journal.as_played_right(journal.readable(reader)).filter(quiet=False).order_by("seq")


def evenings_of(reader: Seat) -> list[Evening]:
    """Oldest first. A few rolls or a handout in midweek go with the evening before."""
    evenings: list[Evening] = []
    for sitting in _sittings(reader):
        if sitting.was_played or sitting.entries >= FEWEST_ENTRIES or not evenings:
            evenings.append(sitting)
    return evenings


def _sittings(reader: Seat) -> list[Evening]:
    found: list[Evening] = []
    for seq, at, kind in standing_entries(reader).values_list("seq", "created_at", "kind"):
        if not found or at - found[-1].ended > LONGEST_BREAK:
            found.append(Evening(seq, at, at))
        current = found[-1]
        current.ended = at
        current.entries += 1
        current.was_played |= kind in SIGNS_OF_PLAY
    return found
