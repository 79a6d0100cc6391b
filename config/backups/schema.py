"""The tables as some set of migrations left them, which may be an older release's."""

from collections.abc import Collection
from functools import cache, partial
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


def create_if_empty(migrations: Collection[Migration] | None = None) -> None:
    """Give an empty database the tables that these migrations leave, by default all of them.

    It has no rows to migrate, and running them one by one would take several seconds.
    """
    if applied():
        return
    migrations = migrations or list(_graph().nodes)
    models, recorder = models_after(migrations), MigrationRecorder(connection)
    if models.keys() & set(connection.introspection.table_names()):
        return
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in models.values():
            if not model._meta.auto_created:  # Those are made with the model that has the field.
                editor.create_model(model)
        for migration in migrations:
            recorder.record_applied(*migration)


def record_committed() -> None:
    """Record a migration whose tables and columns are there, as a killed process may leave one."""
    nodes, done = _graph().node_map, set(applied())
    while found := next(filter(partial(_was_committed, done), nodes.keys() - done), None):
        MigrationRecorder(connection).record_applied(*found)
        done.add(found)


def _was_committed(done: set[Migration], migration: Migration) -> bool:
    if any(parent.key not in done for parent in _graph().node_map[migration].parents):
        return False
    before, after = _columns_after(frozenset(done)), _columns_after(frozenset({*done, migration}))
    changed = before ^ after
    return bool(changed) and all(_exists(*column) == (column in after) for column in changed)


@cache  # Building the models is slow, and every candidate is compared with the same ones.
def _columns_after(migrations: frozenset[Migration]) -> set[tuple[str, str]]:
    return {
        (table, field.column)
        for table, model in models_after(migrations).items()
        for field in model._meta.local_concrete_fields
    }


def _exists(table: str, column: str) -> bool:
    with connection.cursor() as cursor:
        if table not in connection.introspection.table_names(cursor):
            return False
        # Django's own description of a table crashes on some that it did not make.
        cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)} LIMIT 0")
        return any(each[0] == column for each in cursor.description)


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
    apps = _graph().make_state(last_of(migrations)).apps
    models = apps.get_models(include_auto_created=True)
    return {each._meta.db_table: each for each in models if not each._meta.proxy}


@cache
def _graph() -> MigrationGraph:
    graph: MigrationGraph = MigrationLoader(None).graph
    return graph
