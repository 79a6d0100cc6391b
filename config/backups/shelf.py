"""The data folder's own backups, and which of them are worth keeping."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from config.backups.layout import SUFFIX
from config.backups.writing import write_backup
from config.data_folder import DRAFT_PREFIX

DAILY, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "before-upgrade", "before-restore"
STAMP = "%Y-%m-%d-%H%M%S"

# How many days, weeks and months keep their first backup. Only those that have one count, so a
# server left off for a year, or a wrong clock, loses none.
KEPT = {DAILY: {"%Y-%m-%d": 7, "%G-%V": 4, "%Y-%m": 6}, BEFORE_UPGRADE: {"%Y-%m-%d": 3}}


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def dated_name(kind: str, moment: datetime) -> str:
    return f"{moment:{STAMP}}-{kind}{SUFFIX}"


def new_path(kind: str) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    moment = timezone.now()
    while moment.replace(microsecond=0) in listed(kind):
        moment += timedelta(seconds=1)
    return folder() / dated_name(kind, moment)


def listed(kind: str) -> dict[datetime, Path]:
    """A file that somebody has renamed is theirs, and is left out."""
    found = {}
    for path in folder().glob(f"*-{kind}{SUFFIX}"):
        with suppress(ValueError):
            moment = datetime.strptime(path.name, f"{STAMP}-{kind}{SUFFIX}").replace(tzinfo=UTC)
            found[moment] = path
    return found


def add(kind: str) -> Path:
    """Old ones go only once the new one is safe."""
    for abandoned in folder().glob(f"{DRAFT_PREFIX}*"):
        abandoned.unlink()
    path = new_path(kind)
    write_backup(path)
    if kind in KEPT:
        backups = listed(kind)
        for moment in backups.keys() - worth_keeping(backups, KEPT[kind]):
            if backups[moment] != path:
                backups[moment].unlink()
    return path


def worth_keeping(moments: Iterable[datetime], periods: dict[str, int]) -> set[datetime]:
    newest_first = sorted(moments, reverse=True)
    kept = set(newest_first[:1])
    for period, count in periods.items():
        first_of_each = {moment.strftime(period): moment for moment in newest_first}
        kept.update(list(first_of_each.values())[:count])
    return kept
