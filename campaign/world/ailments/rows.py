"""Loading ailments. Only the GM's forms and sections, and the clock, may call for all of them."""

from collections.abc import Callable
from typing import TypeVar

from django.db.models import QuerySet

from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.dues import Moment
from campaign.table.loading import common
from campaign.table.models import Seat
from campaign.world.ailments.models import Ailment

Row = TypeVar("Row", bound=Ailment)


def rows_of(model: type[Row]) -> Callable[[Seat], QuerySet[Row]]:
    standing = {"archived": False, "creature__archived": False}
    rows = model._default_manager.filter
    return common(lambda seat: rows(campaign_id=seat.campaign_id, **standing))


def of_creatures(
    moment: Moment, rows: Callable[[Seat], QuerySet[Row]]
) -> list[tuple[Row, Creature]]:
    """Those whose creature lives through this moment."""
    by_id = {each.pk: each for each in moment.creatures}
    return [(r, by_id[r.creature_id]) for r in moment.loader.load(rows) if r.creature_id in by_id]
