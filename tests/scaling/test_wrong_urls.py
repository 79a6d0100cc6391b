"""What `serve` says of a DATABASE_URL or REDIS_URL that it cannot use."""

import pytest

from tests.daphne_server import Server, free_port


def refusal(folder, **env):
    server = Server(folder, env)
    result = server.run(*server.arguments)
    assert result.returncode
    assert "Traceback" not in result.stderr
    assert "hunter2" not in result.stderr
    assert not (folder / "veillee.sqlite3").exists()
    return result.stderr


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


def test_a_redis_that_is_down_is_only_a_warning(tmp_path):
    with Server(tmp_path, {"REDIS_URL": f"redis://:hunter2@127.0.0.1:{free_port()}"}) as server:
        assert server.demo()["gm_token"]
    assert "Cannot use the Redis server" in server.log
    assert "hunter2" not in server.log
