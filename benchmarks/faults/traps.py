"""Faults inside a server. The run sets a trap, which is a file, and the next action springs it."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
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
    from campaign.table.state import saving, storage

    drafting, save = storage.drafting, saving.save

    @contextmanager
    def drafting_with_traps(campaign_id: UUID, version: int | None = None) -> Iterator[Any]:
        with drafting(campaign_id, version) as state:
            if evicts := _springs(EVICT):
                storage.evict(campaign_id)
                time.sleep(RELOAD_SECONDS)  # Readers load the state that is about to be replaced.
            yield state
            if evicts:
                storage.evict(campaign_id)

    def save_with_traps(state: Any) -> int:
        overrides = vars(transaction.get_connection())
        overrides["commit"] = _commit_with_traps
        try:
            return save(state)
        except Exception:
            overrides.pop("commit", None)
            raise

    def forget(**_signal: object) -> None:
        if _springs(FORGET):
            for campaign_id in Campaign.objects.values_list("pk", flat=True):
                storage.evict(campaign_id)

    storage.drafting, saving.save = drafting_with_traps, save_with_traps
    request_started.connect(forget, weak=False)


def _commit_with_traps() -> None:
    del connection.commit  # It stands in for one commit only.
    if _springs(FAIL_COMMIT):
        raise OperationalError("The fault run failed this commit.")
    connection.commit()
    if _springs(LOSE_COMMIT):  # As when the link breaks before the database can answer.
        raise OperationalError("The fault run lost the answer to this commit.")
    if _springs(KILL):
        os.kill(os.getpid(), signal.SIGKILL)


def _springs(name: str) -> bool:
    try:
        (settings.DATA_DIR / f"{name}.trap").unlink()
    except FileNotFoundError:
        return False
    return True
