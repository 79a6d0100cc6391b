"""The API's socket and concurrent requests, against a real server."""

import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.daphne_server import Server


@pytest.fixture(scope="module")
def server(new_data_folder):
    with Server(new_data_folder()) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture
def tokens(server):
    demo = server.demo()
    return demo["gm_token"], *demo["player_tokens"]


def act(server, token, name, key="", **fields):
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
    url = f"{server.url}/api/v1/actions/{name}"
    response = httpx.post(url, json=fields, headers=headers, trust_env=False, timeout=60)
    assert response.status_code == 200, response.text
    return response.json()


def listen(server, token, after=0):
    url = f"ws://127.0.0.1:{server.port}/api/v1/live?after={after}"
    return connect(url, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None)


def entries_until(socket, last_words):
    entries = []
    while not entries or not entries[-1]["text"].endswith(last_words):
        entries += json.loads(socket.recv(timeout=60)).get("entries", [])
    return entries


def test_backlog_then_live_in_order_without_secrets(server, tokens):
    gm, maelle, ilan, *_ = tokens
    start = act(server, gm, "say", text="before")["seq"]
    for _ in range(8):  # Far more than a client may send up the socket.
        act(server, maelle, "say", text="long " * 700)
    with listen(server, ilan, start) as socket, ThreadPoolExecutor(6) as pool:
        audiences = ["all", "gm", "blind"] * 10
        list(pool.map(lambda a: act(server, maelle, "say", text=a, audience=a), audiences))
        act(server, gm, "say", text="the end")
        entries = entries_until(socket, "the end")
    assert [entry["text"].split()[-1] for entry in entries] == ["long"] * 8 + ["all"] * 10 + ["end"]
    assert [entry["seq"] for entry in entries] == sorted({entry["seq"] for entry in entries})


def test_simultaneous_retries_are_one_action(server, tokens):
    with ThreadPoolExecutor(8) as pool:
        sends = [
            pool.submit(act, server, tokens[1], "roll", "k", expression="d99") for _ in range(8)
        ]
    first = sends[0].result()
    assert [send.result() for send in sends] == [first] * 8
    last = act(server, tokens[1], "say", text="next")["entries"]
    with listen(server, tokens[1], first["seq"]) as socket:
        assert json.loads(socket.recv(10))["entries"] == last


def test_a_removed_seats_socket_closes_before_it_hears_more(server, tokens):
    gm, maelle, *_ = tokens
    headers = {"Authorization": f"Bearer {maelle}"}
    view = httpx.get(f"{server.url}/api/v1/table", headers=headers, trust_env=False).json()
    with listen(server, maelle, view["seq"]) as socket:
        act(server, gm, "remove_player", player=view["seat"]["id"])
        act(server, gm, "say", text="behind her back")
        with pytest.raises(ConnectionClosed):
            entries_until(socket, "behind her back")


def test_sockets_need_a_token_or_a_cookie_from_our_own_pages(server, tokens):
    with pytest.raises(InvalidStatus):
        listen(server, "nope")
    headers = {"Authorization": f"Bearer {tokens[1]}"}
    view = httpx.get(f"{server.url}/api/v1/table", headers=headers, trust_env=False).json()
    campaign = view["campaign"]["id"]
    url = f"ws://127.0.0.1:{server.port}/play/{campaign}/live"
    cookie = {"Cookie": f"seat-{campaign.replace('-', '')}={tokens[1]}"}
    with pytest.raises(InvalidStatus):
        connect(url, origin="https://elsewhere.example", additional_headers=cookie, proxy=None)
    with connect(url, origin=server.url, additional_headers=cookie, proxy=None) as socket:
        socket.send("")
        assert "Maëlle" in json.loads(socket.recv(timeout=60))["panels"]
