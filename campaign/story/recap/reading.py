"""The journal as it is read between games: by whom, and in which time zone."""

from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from campaign.story.notebook import access
from campaign.table import journal
from campaign.table.cards import Card, card_of
from campaign.table.models import Entry, Facts, Role, Seat


def any_player(seat: Seat) -> Seat:
    """A seat that is never stored, and so is let in on nothing but what every player may read."""
    return Seat(campaign=seat.campaign, role=Role.PLAYER)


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
            return card_of(entry.kind, {"title": title})
        return journal.card_for(entry, self.seat)
