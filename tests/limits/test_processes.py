"""Two processes share their counts through Redis, and keep counting without it."""

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from benchmarks.nuisances import act
from campaign.table.limits.attempts import MAX_WRONG_CODES
from tests import services
from tests.daphne_server import Server
from tests.limits.patching import patched

STRICT = """
from campaign.table.limits import acting
acting.BURST, acting.MILLISECONDS_EACH = 3, 3_600_000
"""


@pytest.fixture
def pair(tmp_path, postgresql, own_redis):
    env = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": own_redis.url}
    program = patched(STRICT)
    with (
        Server(tmp_path / "one", env, program=program) as one,
        Server(tmp_path / "two", env, program=program) as two,
    ):
        yield one, two
    assert "Traceback" not in one.log + two.log


@pytest.fixture
def own_redis(with_services):
    """One that may be stopped."""
    with services.Redis() as server:
        yield server


def types(server, code):
    return httpx.get(f"{server.url}/join?code={code}", trust_env=False, timeout=60).status_code


def test_limits_and_removals_cross_processes_and_outlive_redis(pair, own_redis):
    one, two = pair
    demo = one.demo()
    gm, (maelle, ilan, sacha, _noe) = demo["gm_token"], demo["player_tokens"]
    said = [act(server, maelle, "say", text="Again") for server in (one, two, one, two)]
    assert said == [200, 200, 200, 429]
    assert {types(pair[n % 2], f"0{n}") for n in range(MAX_WRONG_CODES)} == {200}
    assert types(one, demo["join_code"]) == types(two, demo["join_code"]) == 429

    headers = {"Authorization": f"Bearer {ilan}"}
    seat = httpx.get(f"{one.url}/api/v1/table", headers=headers, trust_env=False).json()["seat"]
    url = f"ws://127.0.0.1:{two.port}/api/v1/live"
    with connect(url, additional_headers=headers, proxy=None) as socket:
        socket.recv(60)
        act(one, gm, "remove_player", player=seat["id"])
        with pytest.raises(ConnectionClosed):
            socket.recv(60)

    own_redis.stop()
    assert [act(one, sacha, "say", text="Again") for _ in range(4)] == [200, 200, 200, 429]
    headers = {"Authorization": f"Bearer {gm}"}
    view = httpx.get(f"{one.url}/api/v1/table", headers=headers, trust_env=False).json()
    assert types(one, view["invitation"]["code"]) == 302  # The removal renewed it.
