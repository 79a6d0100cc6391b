"""Loading ailments. Only the GM's forms and sections, and the clock, may call for all of them."""

from collections.abc import Callable
from typing import TypeVar

from campaign.creatures.sheets.models import Creature
from campaign.creatures.timers.dues import Moment
from campaign.table.models import Seat
from campaign.table.state.rows import Rows
from campaign.world.ailments.models import Ailment

Row = TypeVar("Row", bound=Ailment)


def rows_of(model: type[Row]) -> Callable[[Seat], Rows[Row]]:
    return lambda _seat: Rows(row for row in model.where() if not row.creature.archived)


def of_creatures(moment: Moment, model: type[Row]) -> list[tuple[Row, Creature]]:
    """Those whose creature lives through this moment."""
    return [(row, row.creature) for row in model.where() if row.creature in moment.creatures]
