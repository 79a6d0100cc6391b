"""The journal as it is read between games: by whom, in which time zone, and by evening."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from uuid import UUID
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.db.models import QuerySet

from campaign.story.notebook import access
from campaign.story.notebook.writing import handout
from campaign.table import journal
from campaign.table.cards import Card
from campaign.table.models import Entry, Facts, Role, Seat

LONGEST_BREAK = timedelta(hours=5)
# It takes one of these kinds of entry, or this many of any, to make an evening.
SIGNS_OF_PLAY = {"scene", "fight_started", "attack", "march", "nightfall", "loot_opened"}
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
    """Gives an entry's card as a seat reads it. A handout has its title while it is still shown."""

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.titles = {str(it.pk): access.words_for(seat, it.title) for it in access.readable(seat)}

    def facts(self, entry: Entry) -> Facts:
        return journal.facts_shown(entry, self.seat)

    def card(self, entry: Entry) -> Card:
        untitled = entry.kind == "handout" and not (self.seat.is_gm or entry.undone)
        if untitled and (title := self.titles.get(entry.facts["note"])):
            return handout.card(note=entry.facts["note"], title=title)
        return journal.card_for(entry, self.seat)


@dataclass
class Evening:
    first: int  # The seqs of its entries.
    last: int
    began: datetime
    ended: datetime
    entries: int = 0
    was_played: bool = False


def standing_entries(reader: Seat) -> QuerySet[Entry]:
    return journal.readable(reader).filter(quiet=False, undone=False).order_by("seq")


def evenings_of(reader: Seat) -> list[Evening]:
    """Oldest first. A few rolls or a handout in midweek go with the evening before."""
    evenings: list[Evening] = []
    for sitting in _sittings(reader):
        if sitting.was_played or sitting.entries >= FEWEST_ENTRIES or not evenings:
            evenings.append(sitting)
        else:
            evenings[-1].last = sitting.last
    return evenings


def _sittings(reader: Seat) -> list[Evening]:
    found: list[Evening] = []
    for seq, at, kind in standing_entries(reader).values_list("seq", "created_at", "kind"):
        if not found or at - found[-1].ended > LONGEST_BREAK:
            found.append(Evening(seq, seq, at, at))
        current = found[-1]
        current.last, current.ended = seq, at
        current.entries += 1
        current.was_played |= kind in SIGNS_OF_PLAY
    return found
