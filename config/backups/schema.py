"""The tables as some set of migrations left them, which may be an older release's."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.migrations.graph import MigrationGraph
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from config.backups.layout import Migration


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def is_known(migrations: Collection[Migration]) -> bool:
    """False if a later release wrote some of them."""
    return set(migrations) <= set(_graph().nodes)


def pending() -> bool:
    return not set(_graph().nodes) <= set(applied())


def last_of(migrations: Collection[Migration]) -> list[Migration]:
    """Those that none of the others depends on. Migrating to them applies them all."""
    nodes = _graph().node_map
    return [
        each
        for each in migrations
        if not any(child.key in migrations for child in nodes[each].children)
    ]


def models_after(migrations: Collection[Migration]) -> dict[str, Any]:
    """By the name of their table."""
    apps = MigrationLoader(None).project_state(last_of(migrations)).apps
    models = apps.get_models(include_auto_created=True)
    return {each._meta.db_table: each for each in models if not each._meta.proxy}


def _graph() -> MigrationGraph:
    graph: MigrationGraph = MigrationLoader(None).graph
    return graph
