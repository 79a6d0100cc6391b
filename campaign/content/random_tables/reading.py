"""A campaign's random tables, read no further than a draw or a check needs."""

from collections.abc import Iterable

from campaign.content import shelf
from rules.packs import RandomTable
from rules.table_links import Tables


def tables_of(unsaved: Iterable[RandomTable] = ()) -> Tables:
    """An unsaved table stands in for the stored one with its key."""
    at_hand = {table.key: table for table in unsaved}
    names = shelf.names_of("tables") | {k: it.name for k, it in at_hand.items()}
    return Tables(names, lambda key: at_hand.get(key) or shelf.entry_of("tables", key))
