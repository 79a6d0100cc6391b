"""Fills an empty database: the tables as the backup knew them, its rows, then later migrations."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, ProgrammingError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from config.backups import schema
from config.backups.reading import Backup, damaged

BYTES_AT_ONCE = 2**19
# What a row raises if it was edited by hand: the checksums catch any other damage.
BAD_ROWS = (
    IntegrityError,
    ProgrammingError,
    ValidationError,
    ValueError,
    TypeError,
    AttributeError,
    OverflowError,
    RecursionError,
)


def load(backup: Backup) -> None:
    migrations, tables = backup.manifest.migrations, backup.manifest.tables
    known = schema.models_after(migrations)
    if known.keys() != tables.keys():
        raise damaged(backup.path)
    schema.create_if_empty(migrations)
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            for table, model in known.items():
                _load_table(backup, table, model)
            for statement in connection.ops.sequence_reset_sql(no_style(), list(known.values())):
                cursor.execute(statement)
            connection.check_constraints()
    except BAD_ROWS as error:
        raise damaged(backup.path) from error
    executor = MigrationExecutor(connection, _settle)
    executor.migrate(executor.loader.graph.leaf_nodes())


def _settle(*_progress: Any) -> None:
    """In one long transaction, PostgreSQL alters no table whose rows still await their checks."""
    if connection.in_atomic_block:
        connection.check_constraints()


def _load_table(backup: Backup, table: str, model: Any) -> None:
    by_column = {each.column: each for each in model._meta.local_concrete_fields}
    columns = backup.manifest.tables[table].columns
    if sorted(columns) != sorted(by_column):
        raise damaged(backup.path)
    fields = [by_column[each] for each in columns]
    quoted = connection.ops.quote_name
    insert = "INSERT INTO {} ({}) VALUES ({})".format(
        quoted(table), ", ".join(map(quoted, columns)), ", ".join(["%s"] * len(columns))
    )
    with connection.cursor() as cursor:
        for lines in _batches(backup.lines(table)):
            try:
                cursor.executemany(insert, [_row(fields, line, cursor.db) for line in lines])
            except DataError as error:
                cause = _("This database cannot hold a value of the table %(table)s: %(cause)s")
                reason = str(error).partition("\n")[0]
                raise CommandError(cause % {"table": table, "cause": reason}) from error


def _batches(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        size += len(line)
        if size >= BYTES_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _row(fields: list[Any], line: bytes, database: Any) -> list[Any]:
    pairs = zip(fields, json.loads(line), strict=True)
    return [_stored(field, value, database) for field, value in pairs]


def _stored(field: Any, value: Any, database: Any) -> Any:
    if value is None:
        return None
    if not isinstance(field, models.JSONField):
        return field.get_db_prep_save(field.to_python(value), database)
    if database.vendor == "postgresql":
        return database.ops.adapt_json_value(json.loads(value), None)
    return value
