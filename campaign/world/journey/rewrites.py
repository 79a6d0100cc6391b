"""A change to the past may move the party along its route."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaign.table.models import Seat
from campaign.table.past.differences import differences_in, moved
from campaign.table.wording import distance_words
from campaign.world.journey.models import Journey


def _position(seat: Seat) -> int | None:
    """Players know where they believe they are, if they are shown the route."""
    journey = Journey.current()
    return journey.position if seat.is_gm else journey.believed if journey.shown else None


@differences_in(_position, order=40, covers={Journey: {"position", "believed"}})
def _position_lines(before: int | None, after: int | None) -> Iterator[str]:
    if before is not None and after is not None:
        yield moved(_("Position"), distance_words(before), distance_words(after))
