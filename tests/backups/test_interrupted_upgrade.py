"""A process that dies during a migration leaves data that the next start finishes upgrading."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from config.backups import restoring, schema
from tests.backups.installations import EVERY_RELEASE, contents, shelved, sql, succeeds, unpack
from tests.backups.test_releases import play_on
from tests.daphne_server import Server
from tests.hosting.visitors import assert_refused
from tests.limits.patching import patched

OLDEST, BOARD = EVERY_RELEASE[0], "0010_board"
DIES_BEFORE_RECORDING = f"""
import os
from django.db.migrations.recorder import MigrationRecorder as Recorder
record = Recorder.record_applied
from config.backups import schema
schema.create_if_empty = lambda: None  # So that a new database is migrated too.
Recorder.record_applied = lambda *given: os._exit(9) if {BOARD!r} in given else record(*given)
"""


def leave_unrecorded(server):
    """The board's tables without their record, as Django's own command leaves them when killed."""
    succeeds(server, "migrate", "campaign", BOARD)
    sql(server.data_folder, f"DELETE FROM django_migrations WHERE name = '{BOARD}'")


@pytest.mark.slow
def test_a_migration_and_its_record_are_kept_together_or_not_at_all(elsewhere):
    folder = unpack(OLDEST, elsewhere.data_folder)
    assert Server(folder, program=patched(DIES_BEFORE_RECORDING)).run("demo").returncode == 9
    assert "campaign_map" not in contents(folder)
    play_on(elsewhere.start(), OLDEST)


@pytest.mark.slow
def test_tables_left_without_their_record_are_taken_as_made(elsewhere):
    unpack(OLDEST, elsewhere.data_folder)
    leave_unrecorded(elsewhere)
    play_on(elsewhere.start(), OLDEST)
    assert shelved(elsewhere, "before-upgrade")


@pytest.mark.slow
def test_postgresql_recovers_too(postgresql, tmp_path):
    import psycopg

    url = postgresql.new_database()
    dying = Server(tmp_path, {"DATABASE_URL": url}, program=patched(DIES_BEFORE_RECORDING))
    server = Server(tmp_path, {"DATABASE_URL": url})
    assert dying.run("demo").returncode == 9
    with psycopg.connect(url, autocommit=True) as link:
        assert link.execute("SELECT to_regclass('campaign_map')").fetchone() == (None,)
        succeeds(server, "migrate", "campaign", BOARD)
        link.execute("DELETE FROM django_migrations WHERE name = %s", [BOARD])
    assert server.demo()["gm_token"]


@pytest.mark.slow
def test_every_migration_that_django_records_late_is_recognised(transactional_db, tmp_path):
    if connection.vendor != "sqlite":
        pytest.skip("Needs a database of its own")
    late = []

    class Forgetful(MigrationExecutor):
        def record_migration(self, migration):
            if connection.in_atomic_block:
                super().record_migration(migration)
                return
            key, before = (migration.app_label, migration.name), schema.applied()
            schema.record_committed()
            assert schema.applied() == sorted([*before, key])
            late.append(key)

    with restoring._connected_to(tmp_path / "new.sqlite3"):
        executor = Forgetful(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
        assert not schema.pending()
    assert {("auth", "0001_initial"), ("campaign", BOARD), ("combat", "0001_initial")} < {*late}


@pytest.mark.slow
def test_tables_that_fit_no_version_are_not_blamed_on_the_folder(elsewhere):
    sql(unpack(OLDEST, elsewhere.data_folder), "CREATE TABLE campaign_map (x)")
    assert_refused(elsewhere.run("demo"), "not those that Veillée expects", "veillee restore")
