"""After a move between SQLite and PostgreSQL, no command works on the database left behind."""

import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from config import installation
from config.backups import reading
from tests.archive.test_later_releases import VERSION_1
from tests.backups.installations import Caller, shelved, succeeds
from tests.daphne_server import PATIENCE_SECONDS, Server, free_port
from tests.hosting.visitors import assert_refused


@pytest.mark.parametrize(
    "command",
    [
        ["backup"],
        ["backup", "-"],
        ["export"],
        ["import", "old.zip"],
        ["password", "Dominique"],
        ["demo"],
        ["migrate"],
        ["serve", "--host", "127.0.0.1", "--port", str(free_port())],
    ],
    ids=lambda words: " ".join(words[:2]),
)
def test_a_command_refuses_the_other_database(db, settings, tmp_path, monkeypatch, command):
    settings.DATA_DIR, settings.LISTEN_HOST = tmp_path, settings.LISTEN_HOST
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.zip").write_bytes(VERSION_1)
    other = "postgresql" if connection.vendor == "sqlite" else "sqlite"
    installation.database_note().write_text(other)
    with pytest.raises(CommandError, match=r"DATABASE_URL is (not )?set here. Nothing was done"):
        call_command(*command, stdout=StringIO())
    assert {path.name for path in tmp_path.iterdir()} <= {"old.zip", "live-database", "lock"}


@pytest.mark.slow
def test_to_postgresql_and_back(home, model, ilan, postgresql, tmp_path):
    moved = Server(home.data_folder, {"DATABASE_URL": postgresql.new_database()})
    succeeds(moved, "restore", model.backup)
    assert_refused(home.run("backup", str(tmp_path / "stale")), "is in PostgreSQL")
    live_database_note = home.data_folder / "live-database"
    live_database_note.unlink()  # As if an earlier version had made the move.
    with moved:
        Caller(moved, ilan.token).does("say", text="Said on PostgreSQL")
        assert_refused(home.run("backup", str(tmp_path / "stale")), "is in PostgreSQL")
    assert not (tmp_path / "stale").exists()

    succeeds(moved, "backup", tmp_path / "live")
    assert "now lives in SQLite" in succeeds(home, "restore", tmp_path / "live")
    assert_refused(moved.run(*moved.arguments), "last restored into SQLite")
    home.start()
    assert "Said on PostgreSQL" in str(ilan.reads("journal"))


@pytest.mark.slow
def test_postgresql_is_backed_up_before_an_upgrade_and_daily(postgresql, tmp_path):
    import psycopg

    url = postgresql.new_database()
    one, two = (Server(tmp_path, {"DATABASE_URL": url}) for _ in range(2))
    succeeds(one, "migrate", "campaign", "0009")
    with psycopg.connect(url, autocommit=True) as link:
        link.execute("UPDATE django_migrations SET applied = '2020-01-01'")
    with one, two:
        one.wait_until(lambda: shelved(one, "daily"), one.process)
    [kept] = shelved(one, "before-upgrade")
    with reading.opened(kept) as backup:
        assert "campaign_note" in backup.manifest.tables
        assert "campaign_map" not in backup.manifest.tables
    [daily] = shelved(one, "daily")
    with reading.opened(daily) as backup:
        backup.check()
        assert "campaign_map" in backup.manifest.tables

    daily.unlink()
    command = [*one.program, "backup", "--if-due"]
    both = [subprocess.Popen(command, env=one.env, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [each.wait(PATIENCE_SECONDS) for each in both] == [0, 0]
    assert len(shelved(one, "daily")) == 1
