"""Checks the links between tables before a change is stored: circles, and links to nothing."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from campaign.content.shelf import entries_of, tables_of
from campaign.table.wording import in_language
from rules.packs import RandomTable, Text
from rules.table_links import Tables, circles_through

MOST_NAMED = 8


def circle_mistakes(incoming: Iterable[RandomTable]) -> list[tuple[str, str]]:
    """The key of an incoming table and the cause, for each circle. Stored tables count too."""
    incoming = list(incoming)
    tables = tables_of(incoming)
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


def absent_links(table: RandomTable) -> list[str]:
    tables = tables_of([table])
    return sorted(name for name in tables.links_of(table) if not tables.key_of(name))[:MOST_NAMED]


def broken_links(key: str, name: Text | None) -> str:
    """A warning if other tables would lose this one: renamed, or with no `name`, deleted."""
    before = tables_of()
    others = {other: each for other, each in before.names.items() if other != key}
    after = Tables(others if name is None else others | {key: name}, before.load)
    users = [
        in_language(table.name)
        for table in entries_of("tables").values()
        if any(before.key_of(to) == key and not after.key_of(to) for to in before.links_of(table))
    ]
    warning = _("These tables no longer find it, until you change their links: %s.")
    return warning % ", ".join(users[:MOST_NAMED]) if users else ""
