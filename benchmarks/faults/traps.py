"""Faults inside a server. The run sets a trap, which is a file, and the next action springs it."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.signals import request_started
from django.db import OperationalError, connection, transaction

from tests.daphne_server import PATIENCE_SECONDS, ROOT, Server

KILL, FAIL_COMMIT, LOSE_COMMIT, EVICT = "kill", "fail-commit", "lose-commit", "evict"
FORGET = "forget"  # Any request springs this one, and then reads the campaign from the database.
RELOAD_SECONDS = 0.2

PROGRAM = f"""
import sys, django
sys.path.insert(0, {str(ROOT)!r})
django.setup()
from benchmarks.faults import traps
from config import cli
traps.install()
cli.main()
"""


def restart_with_traps(server: Server) -> None:
    server.stop()
    server.program = (sys.executable, "-c", PROGRAM)
    server.start()


def set_trap(server: Server, name: str) -> Path:
    trap = server.data_folder / f"{name}.trap"
    trap.touch()
    return trap


async def until_sprung(server: Server, name: str) -> None:
    trap = set_trap(server, name)
    async with asyncio.timeout(PATIENCE_SECONDS):
        while trap.exists():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def install() -> None:
    """In the server's process."""
    from campaign.table.models import Campaign
    from campaign.table.state import storage

    editing = storage.editing

    @contextmanager
    def editing_with_traps(campaign_id: UUID) -> Iterator[Any]:
        with editing(campaign_id) as state:
            if _springs(EVICT):
                storage.evict(campaign_id)
                time.sleep(RELOAD_SECONDS)  # Readers load the state that is about to be replaced.
                transaction.on_commit(partial(storage.evict, campaign_id))
            yield state
            if state.is_changed:
                _break_the_commit()

    def forget(**_signal: object) -> None:
        if _springs(FORGET):
            for campaign_id in Campaign.objects.values_list("pk", flat=True):
                storage.evict(campaign_id)

    storage.editing = editing_with_traps
    request_started.connect(forget, weak=False)


def _break_the_commit() -> None:
    if _springs(KILL):
        # Django runs this as the transaction ends, before the new state replaces the old one.
        transaction.on_commit(partial(os.kill, os.getpid(), signal.SIGKILL))
    elif _springs(FAIL_COMMIT):
        vars(transaction.get_connection())["commit"] = partial(_fail, is_stored=False)
    elif _springs(LOSE_COMMIT):
        vars(transaction.get_connection())["commit"] = partial(_fail, is_stored=True)


def _fail(*, is_stored: bool) -> None:
    """A commit may be stored all the same, if the link breaks before the database can say so."""
    del connection.commit
    if is_stored:
        connection.commit()
    raise OperationalError("The fault run broke this commit.")


def _springs(name: str) -> bool:
    try:
        (settings.DATA_DIR / f"{name}.trap").unlink()
    except FileNotFoundError:
        return False
    return True
