"""Catches tables that draw from each other in a circle, before they are stored."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.utils.translation import gettext as _

from campaign.oracles.reading import tables_of
from campaign.table.cards import in_language
from rules.packs import RandomTable
from rules.table_links import Tables, circles_through

MOST_NAMED = 8


def circle_mistakes(campaign_id: UUID, incoming: Iterable[RandomTable]) -> list[tuple[str, str]]:
    """The key of an incoming table and the cause, for each circle. Stored tables count too."""
    incoming = list(incoming)
    tables = tables_of(campaign_id, incoming)
    found = circles_through(tables, [table.key for table in incoming])
    return [(circle[0], circle_cause(tables, circle)) for circle in found]


def circle_cause(tables: Tables, circle: Sequence[str]) -> str:
    names = [in_language(tables.names[key]) for key in circle]
    if len(names) == 1:
        return _("“%s” draws from itself, in a circle. Remove that link.") % names[0]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 : -1] = ["…"]
    cause = _("These tables draw from each other in a circle: %s. Remove one of the links.")
    return cause % " → ".join([*names, names[0]])
