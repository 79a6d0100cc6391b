"""A campaign's random tables, read no further than a draw or a check needs."""

from collections.abc import Iterable
from uuid import UUID

from campaign.content import shelf
from rules.packs import RandomTable
from rules.table_links import Tables

READ_SINGLY = 200  # Past this many, one query for all of them is quicker.


def tables_of(campaign_id: UUID, unsaved: Iterable[RandomTable] = ()) -> Tables:
    """An unsaved table stands in for the stored one with its key."""
    at_hand = {table.key: table for table in unsaved}
    names = shelf.names_of(campaign_id, "tables") | {k: it.name for k, it in at_hand.items()}
    most_at_hand = len(at_hand) + READ_SINGLY

    def load(key: str) -> RandomTable:
        if key not in at_hand:
            if len(at_hand) < most_at_hand:
                at_hand[key] = shelf.entry_of(campaign_id, "tables", key)
            else:
                at_hand.update(shelf.shelf_of(campaign_id, "tables")["tables"] | at_hand)
        return at_hand[key]

    return Tables(names, load)
