from contextlib import ExitStack
from typing import Any

from django.core.management.commands import migrate
from django.db import connection, transaction

from config import installation, storage_checks
from config.backups import schema


class Command(migrate.Command):
    """Django's, with each migration and its record in one transaction.

    Django commits first when a migration adds an index or a foreign key. A process killed in
    between leaves tables that the next start tries to make again.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        storage_checks.require_database()
        installation.require_live_database()
        if not (options["plan"] or options["check_unapplied"]):
            schema.record_committed()
        with ExitStack() as self._migration:
            super().handle(*args, **options)

    def migration_progress_callback(
        self, action: str, migration: Any = None, fake: bool = False
    ) -> None:
        if action in ("apply_start", "unapply_start") and migration.atomic:
            # SQLite alters tables with its foreign keys off, and only switches them outside a
            # transaction. Django checks them all at the end of the migration.
            self._migration.enter_context(connection.constraint_checks_disabled())
            self._migration.enter_context(transaction.atomic())
        elif action in ("apply_success", "unapply_success"):
            self._migration.close()
        super().migration_progress_callback(action, migration, fake)
