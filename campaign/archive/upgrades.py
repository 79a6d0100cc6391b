"""Keeps older archives readable as the models change.

An archive records the last migration of each app. A new model, or a new field with a default,
needs nothing. Any other migration needs a function here that does to an archive's rows what it
did to the database; a test fails until it has one. Entries' `changes` name fields too.

A function is called once with every model but the journal, then with each batch of entries alone.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib import import_module
from operator import itemgetter
from uuid import UUID

from django.apps import apps
from django.db.migrations.loader import MigrationLoader

from campaign.archive.contents import Rows, exported_models

Schema = dict[str, int]


def _only_allows_more(rows: Rows) -> None:
    """For a field that accepts more than it did: what older rows hold still fits."""


def _count_entries(rows: Rows) -> None:
    for campaign in rows["campaign.campaign"]:
        campaign["entry_count"] = campaign.get("last_seq")


def _link_loot_to_bodies(rows: Rows) -> None:
    """In older archives, a loot made from a body has only that body's name."""
    namesakes = defaultdict(list)
    for each in sorted(rows["campaign.creature"], key=itemgetter("created_at")):
        if each["is_enemy"]:
            namesakes[each["name"]].append(each)
    for loot in rows["combat.loot"]:
        bodies = namesakes[loot["name"]]
        if earlier := bisect(bodies, loot["created_at"], key=itemgetter("created_at")):
            loot |= {"body_id": bodies[earlier - 1]["id"], "name": ""}


def _drop_changed_seq(rows: Rows) -> None:
    for campaign in rows["campaign.campaign"]:
        campaign.pop("changed_seq", None)


def _rows_upgrade_of(migration: str) -> Callable[[Rows], None]:
    """For a migration that changes an archive's rows with its own `upgrade_rows(rows)`."""
    return lambda rows: import_module(f"campaign.migrations.{migration}").upgrade_rows(rows)


def _drops_what_has_moved(rows: Rows) -> None:
    """The upgrade before it has already taken those rows away."""


# By app and number of the migration, in the order that they were written.
UPGRADES: dict[tuple[str, int], Callable[[Rows], None]] = {
    ("campaign", 10): _only_allows_more,
    ("campaign", 14): _only_allows_more,
    ("campaign", 15): _count_entries,
    ("campaign", 16): _only_allows_more,
    ("combat", 3): _only_allows_more,
    ("combat", 4): _link_loot_to_bodies,
    ("campaign", 21): _drop_changed_seq,
    ("campaign", 27): _rows_upgrade_of("0027_move_notes"),
    ("campaign", 28): _drops_what_has_moved,
    ("campaign", 29): _rows_upgrade_of("0029_move_scenes"),
    ("campaign", 30): _drops_what_has_moved,
    ("campaign", 31): _only_allows_more,
    ("campaign", 33): _only_allows_more,
    ("campaign", 37): _only_allows_more,
}

# Those that need the journal beside other rows run on the database, once the campaign is in it:
# the migration's own `bring_forward(apps, campaign_id=…)` is called.
AFTER_IMPORT = {
    ("campaign", 19): "campaign.migrations.0019_find_windows_and_spots",
    ("campaign", 20): "campaign.migrations.0020_drop_replaced_skips",
    ("campaign", 27): "campaign.migrations.0027_move_notes",
}


def number_of(migration: str) -> int:
    return int(migration.partition("_")[0])


@cache
def current_schema() -> Schema:
    labels = {model._meta.app_label for model in exported_models().values()}
    latest = MigrationLoader(None).graph.leaf_nodes()
    return {app: number_of(name) for app, name in latest if app in labels}


def is_newer(schema: Schema) -> bool:
    return any(number > current_schema().get(app, 0) for app, number in schema.items())


def up_to_date(rows: Rows, schema: Schema) -> Rows:
    """A model that is not among the rows reads as having none."""
    by_label = defaultdict(list, rows)
    for (app, number), upgrade in UPGRADES.items():
        if schema.get(app, 0) < number:
            upgrade(by_label)
    return dict(by_label)


def finish_in_database(campaign_id: UUID, schema: Schema) -> None:
    for (app, number), migration in AFTER_IMPORT.items():
        if schema.get(app, 0) < number:
            import_module(migration).bring_forward(apps, campaign_id=campaign_id)
