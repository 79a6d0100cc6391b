"""Puts a backup in the place of an installation: wholly or not at all, and keeping the old one."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django import db
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _

from campaign.archive.importing import batches
from campaign.table.state.saving import insert_statement
from config import data_folder, full_disk
from config.backups import schema, shelf
from config.backups.reading import Backup, damaged

SIDE_FILES = ("-wal", "-shm", "-journal")
# What a row raises if it was edited by hand: the checksums catch any other damage.
BAD_ROWS = (
    db.IntegrityError,
    db.ProgrammingError,
    ValidationError,
    ValueError,
    TypeError,
    AttributeError,
    OverflowError,
    RecursionError,
)


def restore(backup: Backup) -> Path | None:
    """Where the data that it replaced is kept, if there was any. Hold the data folder's lock."""
    on_sqlite = connection.vendor == "sqlite"
    if data_folder.is_served(settings.DATA_DIR) or (_is_open() if on_sqlite else _has_clients()):
        busy = _("Veillée is running on this data. Stop every server that uses it, then try again.")
        raise CommandError(busy)
    return _into_sqlite(backup) if on_sqlite else _into_postgresql(backup)


def _database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _is_open() -> bool:
    """By a program that takes no lock of ours: runserver, or an earlier release."""
    connection.close()
    if not _database_file().exists():
        return False
    try:
        with closing(sqlite3.connect(_database_file(), timeout=1)) as probe:
            probe.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _into_sqlite(backup: Backup) -> Path | None:
    database, key = _database_file(), settings.DATA_DIR / "secret-key"
    draft, key_draft = database.with_suffix(".restoring"), key.with_suffix(".restoring")
    try:
        _remove(draft, "", *SIDE_FILES)
        # First: once the database is replaced, nothing must be left that needs room.
        _write_key(key_draft, backup.manifest.secret_key)
        with _connected_to(draft):
            load(backup)
        kept = _keep_sqlite(database) if database.exists() else None
        connection.close()
        _remove(database, *SIDE_FILES)  # SQLite would replay the old log into the new file.
        data_folder.put_in_place(draft, database)
        data_folder.put_in_place(key_draft, key)
        data_folder.secret_key.cache_clear()
    finally:
        _remove(draft, "", *SIDE_FILES)
        key_draft.unlink(missing_ok=True)
    return kept


def _write_key(path: Path, key: str) -> None:
    with data_folder.open_private(path) as file:
        file.truncate(0)
        file.write(f"{key}\n".encode())


@contextmanager
def _connected_to(draft: Path) -> Iterator[None]:
    """As the default database, which is the only one that migrations of data write to."""
    usual = connections[db.DEFAULT_DB_ALIAS]
    # A draft needs no log, which would double the room that it takes.
    options = {"init_command": "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"}
    wrapper = type(usual)({**usual.settings_dict, "NAME": draft, "OPTIONS": options})
    connections[db.DEFAULT_DB_ALIAS] = wrapper
    try:
        yield
    finally:
        wrapper.close()
        connections[db.DEFAULT_DB_ALIAS] = usual


def _keep_sqlite(database: Path) -> Path | None:
    try:
        migrations = schema.applied()
        if schema.is_known(migrations):
            return shelf.add(shelf.BEFORE_RESTORE) if migrations else None
    except (db.DatabaseError, ValueError) as error:
        if full_disk.is_cause_of(error):
            raise
    # Damaged, or a later release's: it cannot be read, so its files are put aside as they are.
    connection.close()
    folder = shelf.new_path(shelf.BEFORE_RESTORE).with_suffix("")
    _write_key(folder / "secret-key", str(settings.SECRET_KEY))
    for ending in ("", *SIDE_FILES):
        if (path := Path(f"{database}{ending}")).exists():
            path.rename(folder / path.name)
    return folder


def _remove(database: Path, *endings: str) -> None:
    for ending in endings:
        Path(f"{database}{ending}").unlink(missing_ok=True)


def _has_clients() -> bool:
    """Servers on other machines show only by their connections, which each process names."""
    others = (
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
        "AND application_name LIKE 'veillee%' "
        "AND application_name <> current_setting('application_name')"
    )
    for _look in range(10):  # Those of a server that has just stopped take a moment to go.
        with connection.cursor() as cursor:
            cursor.execute(others)
            if not cursor.fetchone():
                return False
        time.sleep(0.1)
    return True


def _into_postgresql(backup: Backup) -> Path | None:
    from config.postgresql import shared

    if not schema.is_known(schema.applied()):
        cause = _(
            "This database belongs to a later version of Veillée. "
            "Restore into an empty database instead."
        )
        raise CommandError(cause)
    schema.record_committed()  # Or its tables would not be dropped.
    migrations = schema.applied()
    kept = shelf.add(shelf.BEFORE_RESTORE) if migrations else None
    tables = [*schema.models_after(migrations), "django_migrations"] if migrations else []
    with transaction.atomic():
        with connection.cursor() as cursor:
            for table in tables:
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
        connection.prepare_database()
        load(backup)
        shared.replace_secret_key(backup.manifest.secret_key)
    return kept


def load(backup: Backup) -> None:
    """Into an empty database: the backup's tables, their rows, then the later migrations."""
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
    insert = insert_statement(table, columns)
    with connection.cursor() as cursor:
        for lines in batches(backup.lines(table), len):
            try:
                cursor.executemany(insert, [_row(fields, line, cursor.db) for line in lines])
            except db.DataError as error:
                cause = _("This database cannot hold a value of the table %(table)s: %(cause)s")
                reason = str(error).partition("\n")[0]
                raise CommandError(cause % {"table": table, "cause": reason}) from error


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
