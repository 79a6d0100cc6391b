"""The rows of a random table that an adventure holds, which only the library can read."""

from campaign.table.events import event
from rules.adventure import Table
from rules.packs import RandomTable


@event
def tables_in(table: Table, name: str) -> list[RandomTable]:
    """The table first, then the columns that it draws from. Empty if it cannot be read."""
    raise NotImplementedError
