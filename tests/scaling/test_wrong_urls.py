"""What `serve` says of a DATABASE_URL or REDIS_URL that it cannot use."""

import sys

import pytest
from django.core.management import CommandError

from config import storage, storage_checks
from tests.daphne_server import ROOT, Server, free_port
from tests.hosting.visitors import assert_refused


def refusal(folder, **env):
    server = Server(folder, env)
    result = server.run(*server.arguments)
    assert result.returncode
    assert "Traceback" not in result.stderr
    assert "hunter2" not in result.stderr
    assert not (folder / "veillee.sqlite3").exists()
    return result.stderr


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "url", "hint"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/game", "postgresql://user:password@"),
        ("DATABASE_URL", "postgresql://me:a@hunter2@127.0.0.1/game", "@ = %40"),
        ("REDIS_URL", "127.0.0.1:hunter2", "redis://:password@"),
    ],
)
def test_a_malformed_url(tmp_path, name, url, hint):
    said = refusal(tmp_path, **{name: url})
    assert name in said
    assert hint in said


def test_a_wrong_password(tmp_path, postgresql):
    url = postgresql.url().replace(postgresql.password, "hunter2")
    assert "password authentication failed" in refusal(tmp_path, DATABASE_URL=url)


def test_a_database_that_could_not_hold_every_letter(tmp_path, postgresql):
    url = postgresql.new_database("--encoding=LATIN1", "--template=template0")
    assert "is in LATIN1, not UTF8" in refusal(tmp_path, DATABASE_URL=url)


@pytest.mark.slow
def test_a_redis_that_is_down_is_only_a_warning(tmp_path):
    with Server(tmp_path, {"REDIS_URL": f"redis://:hunter2@127.0.0.1:{free_port()}"}) as server:
        assert server.demo()["gm_token"]
    assert "Cannot use the Redis server" in server.log
    assert "hunter2" not in server.log


def without(*modules):
    """The product's command, on a Python where these cannot be imported."""
    absent = dict.fromkeys(modules)
    lines = f"import sys; sys.path.insert(0, {str(ROOT)!r}); sys.modules.update({absent})"
    return sys.executable, "-c", f"{lines}; from config import cli; cli.main()"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "url", "missing", "extra"),
    [
        ("DATABASE_URL", "postgresql://me:hunter2@127.0.0.1/game", "psycopg", "postgresql"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1", "redis", "redis"),
    ],
)
def test_a_missing_driver_is_named_with_its_command(tmp_path, name, url, missing, extra):
    result = Server(tmp_path, {name: url}, program=without(missing)).run("demo")
    assert_refused(result, f"{name} is set, but its driver is not installed", f".[{extra}]")
    assert list(tmp_path.iterdir()) == []


def test_a_driver_that_finds_no_libpq_says_so(monkeypatch):
    def fail(name):
        raise ImportError("no pq wrapper available")

    monkeypatch.setenv("DATABASE_URL", "postgresql://me@127.0.0.1/game")
    monkeypatch.setattr(storage, "import_module", fail)
    with pytest.raises(CommandError, match="libpq"):
        storage_checks.require_database()


@pytest.mark.slow
def test_sqlite_needs_no_driver(tmp_path):
    program = without(*storage.DRIVERS["postgresql"], *storage.DRIVERS["redis"])
    with Server(tmp_path, options=["--demo"], program=program) as server:
        assert server.run("backup").returncode == 0
    assert "Traceback" not in server.log
