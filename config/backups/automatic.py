"""The backups that nobody has to think of. They go to the data folder, whatever the database."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from django.utils.translation import gettext as _

from config import full_disk, installation
from config.backups import schema, shelf

LOOK_EVERY = timedelta(minutes=30)
PACKAGES = Path(__file__).resolve().parents[2]


def before_migrating(plan: list[Any], **_signal: Any) -> None:
    """On pre_migrate, so that `manage.py migrate` takes one too."""
    if not plan or not schema.applied():
        return
    installation.require_known_data()
    try:
        shelf.add(shelf.BEFORE_UPGRADE)
    except (OSError, DatabaseError) as error:
        cause = _("The data was not upgraded, since it could not be backed up first: %s")
        reason = full_disk.advice(shelf.folder()) if full_disk.is_cause_of(error) else error
        raise CommandError(cause % reason) from error


def is_due() -> bool:
    return timezone.now().date() not in {moment.date() for moment in shelf.listed(shelf.DAILY)}


class Daily(threading.Thread):
    """Runs `veillee backup` in a process of its own, where it slows no table."""

    def __init__(self, first_wait: timedelta) -> None:
        super().__init__(name="daily-backup", daemon=True)
        self._first_wait = first_wait
        self._stopping = threading.Event()
        self._process: subprocess.Popen[bytes] | None = None

    def run(self) -> None:
        wait = self._first_wait
        while not self._stopping.wait(wait.total_seconds()):
            wait = LOOK_EVERY
            try:
                if is_due():
                    self._back_up()
            except OSError as error:
                print(_("The daily backup could not start: %s") % error, file=sys.stderr)

    def stop(self) -> None:
        self._stopping.set()
        if self._process:
            self._process.terminate()
            self._process.wait()

    def _back_up(self) -> None:
        # Its refusals go to the server's own standard error.
        self._process = subprocess.Popen(
            [sys.executable, "-m", "config.cli", "backup", "--if-due"],
            cwd=PACKAGES,
            env={**os.environ, "VEILLEE_DATA": str(settings.DATA_DIR)},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, 10)
        self._process.wait()


@contextmanager
def daily() -> Iterator[None]:
    # A database made a moment ago has nothing to keep yet, or has just been restored.
    made_at = MigrationRecorder(connection).migration_qs.earliest("applied").applied
    thread = Daily(timedelta() if timezone.now() - made_at > LOOK_EVERY else LOOK_EVERY)
    thread.start()
    try:
        yield
    finally:
        thread.stop()
