"""An empty database is given its tables at once. They must be those that the migrations leave."""

import sqlite3
from contextlib import closing

import pytest

from tests.backups.installations import succeeds
from tests.daphne_server import Server

pytestmark = pytest.mark.slow

ON_SQLITE = (
    """SELECT t.name, c.name, c.type, c."notnull", c.dflt_value, c.pk
       FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'""",
    """SELECT t.name, k."from", k."table"
       FROM sqlite_master t, pragma_foreign_key_list(t.name) k""",
    "SELECT sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL",
    "SELECT app, name FROM django_migrations",
)
ON_POSTGRESQL = (
    """SELECT table_name, column_name, data_type, is_nullable, character_maximum_length
       FROM information_schema.columns WHERE table_schema = 'public'""",
    """SELECT conrelid::regclass::text, pg_get_constraintdef(oid) FROM pg_constraint
       WHERE connamespace = 'public'::regnamespace""",
    """SELECT tablename, split_part(indexdef, 'USING', 2) FROM pg_indexes
       WHERE schemaname = 'public'""",
    "SELECT app, name FROM django_migrations",
)


def described(database, questions):
    with closing(database):
        return [sorted(database.execute(each).fetchall(), key=str) for each in questions]


def test_on_sqlite(tmp_path):
    def after(command):
        succeeds(Server(tmp_path / command), command)
        return described(sqlite3.connect(tmp_path / command / "veillee.sqlite3"), ON_SQLITE)

    assert after("demo") == after("migrate")


def test_on_postgresql(tmp_path, postgresql):
    import psycopg

    def after(command):
        url = postgresql.new_database()
        succeeds(Server(tmp_path / command, {"DATABASE_URL": url}), command)
        return described(psycopg.connect(url), ON_POSTGRESQL)

    assert after("demo") == after("migrate")
