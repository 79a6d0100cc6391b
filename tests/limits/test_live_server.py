"""Sockets and bodies, against a real server whose heart does not beat: only a nudge closes one."""

import json
import sys
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.gauges import peak_mebibytes
from benchmarks.nuisances import PING, act, flood_socket, frame, post, raw_socket
from campaign.table.consumers import SEAT_GONE
from campaign.table.limits.attempts import MAX_WRONG_CODES
from campaign.table.limits.sockets import MAX_PER_SEAT, TOO_MUCH
from tests.cast import soup
from tests.daphne_server import Server
from tests.limits.patching import patched

pytestmark = pytest.mark.slow

PASSWORD = "a long night by the fire"
HEARTLESS = """
from campaign.table import consumers
from config.server import socket_limit
consumers.HEARTBEAT_SECONDS = 10**6
socket_limit.MAX_UNREAD_SECONDS = 2
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs /proc, or 127.0.0.2")


class Browser(httpx.Client):
    def __init__(self, server):
        super().__init__(base_url=server.url, trust_env=False, timeout=60)

    def submit(self, path, **fields):
        self.get(path if "csrftoken" not in self.cookies else "/healthz")
        return self.post(path, data=fields, headers={"X-CSRFToken": self.cookies["csrftoken"]})

    def listen(self, home):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        origin = str(self.base_url).rstrip("/")
        url = f"{origin.replace('http', 'ws')}{home}live"
        return connect(url, origin=origin, additional_headers={"Cookie": cookie}, proxy=None)


@pytest.fixture(scope="module")
def server(new_data_folder):
    program = patched(HEARTLESS)
    env = {"VEILLEE_PUBLIC_URL": "https://table.example"}
    with Server(new_data_folder(), env, program=program) as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="module")
def gm(server):
    with Browser(server) as browser:
        browser.submit(urlsplit(server.gm_link).path, username="Dominique", password=PASSWORD)
        yield browser


@pytest.fixture
def campaign(gm):
    return gm.submit("/campaigns/new", name="Low Tide").headers["Location"].split("/")[2]


def new_token(gm, campaign):
    return soup(gm.submit(f"/campaigns/{campaign}/token").text).code.text


@pytest.fixture
def token(gm, campaign):
    return new_token(gm, campaign)


def listen(server, token, **options):
    url = f"ws://127.0.0.1:{server.port}/api/v1/live"
    headers = {"Authorization": f"Bearer {token}"}
    return connect(url, additional_headers=headers, proxy=None, **options)


def settled(socket):
    socket.send("")
    while socket.recv(60) != "{}":
        pass


def close_code(socket):
    try:
        while True:
            socket.recv(30)
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code


@contextmanager
def co_gm_of(server, gm, campaign, name):
    link = soup(gm.submit(f"/campaigns/{campaign}/co-gms").text).select_one("#gm-link")["value"]
    with Browser(server) as browser:
        browser.submit(urlsplit(link).path, username=name, password=PASSWORD)
        yield browser


def test_renewing_a_token_closes_its_sockets(server, gm, campaign, token):
    act(server, token, "say", text="Hello")
    with listen(server, token) as socket:
        socket.recv(60)
        new_token(gm, campaign)
        assert close_code(socket) == SEAT_GONE


@pytest.mark.parametrize("how", ["removed", "password", "sign-out"])
def test_a_co_gms_sockets_close_with_their_seat_or_session(server, gm, campaign, how):
    with co_gm_of(server, gm, campaign, how) as alex, alex.listen(f"/gm/{campaign}/") as socket:
        settled(socket)
        if how == "removed":
            gm.submit(soup(gm.get(f"/campaigns/{campaign}/co-gms").text).form["action"])
        else:
            alex.submit(f"/{how}", current=PASSWORD, password="embers until the dawn")
        assert close_code(socket) == SEAT_GONE


def view_of(gm, token):
    return gm.get("/api/v1/table", headers={"Authorization": f"Bearer {token}"}).json()


def test_removing_a_player_closes_their_pages_socket(server, gm, campaign, token):
    with Browser(server) as player:
        player.submit(view_of(gm, token)["invitation"]["path"], ticket="t" * 20, name="Ilan")
        with player.listen(f"/play/{campaign}/") as socket:
            settled(socket)
            act(server, token, "remove_player", player=view_of(gm, token)["players"][0]["id"])
            assert close_code(socket) == SEAT_GONE


@on_linux
def test_a_screens_socket_closes_with_its_link_and_cannot_guess_the_next(server, gm, token):
    def watch(link, address):
        url = f"ws://127.0.0.1:{server.port}{link}/en/live"
        return connect(url, origin=server.url, source_address=(address, 0), proxy=None)

    act(server, token, "open_screen")
    with watch(view_of(gm, token)["screen_link"], "127.0.0.1") as socket:
        settled(socket)
        act(server, token, "renew_screen")
        assert close_code(socket) == SEAT_GONE
    link = view_of(gm, token)["screen_link"]
    for guess in [*(f"/tv/wrong{n}" for n in range(MAX_WRONG_CODES)), link]:
        with pytest.raises(InvalidStatus):
            watch(guess, "127.0.0.2")
    with watch(link, "127.0.0.1") as socket:
        settled(socket)


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_the_apis_socket_refuses_another_sites_page(server, token, origin):
    with pytest.raises(InvalidStatus):
        listen(server, token, origin=origin)
    for ours in (server.url, "https://table.example"):
        with listen(server, token, origin=ours) as socket:
            assert socket.response.status_code == 101


def test_one_socket_too_many_is_told_why(server, token):
    act(server, token, "say", text="Hello")
    with ExitStack() as stack:
        held = [stack.enter_context(listen(server, token)) for _ in range(MAX_PER_SEAT)]
        with listen(server, token) as extra:
            assert "Close some of its tabs" in json.loads(extra.recv(60))["error"]
            assert close_code(extra) == TOO_MUCH
        assert all("Hello" in socket.recv(60) for socket in held)
        held[0].close()
        act(server, token, "say", text="Room for one")
        with listen(server, token) as another:
            assert "entries" in json.loads(another.recv(60))


def test_a_message_too_large_is_told_why(server, token):
    with listen(server, token) as socket:
        socket.send("x" * 20_000)
        assert close_code(socket) == 1009


@pytest.mark.parametrize("one", [frame(b"ping"), frame(b"", PING)], ids=["messages", "pings"])
def test_a_flooding_socket_is_closed(server, token, one):
    assert flood_socket(server, token, one * 10_000, times=1000)
    assert act(server, token, "say", text="Still seated") == 200


def test_a_long_backlog_comes_whole_and_whoever_does_not_read_it_is_dropped(server, token):
    for _ in range(400):  # More than the system's own buffers take.
        act(server, token, "say", text="🔥" * 4000)
    with raw_socket(server, token) as deaf, listen(server, token) as socket:
        seqs = []
        while len(seqs) < 400:
            seqs += [entry["seq"] for entry in json.loads(socket.recv(60))["entries"]]
        assert len(seqs) == 400
        assert seqs == sorted(set(seqs))

        def is_dropped():
            try:
                deaf.send(frame(b"", 0xA))
            except ConnectionError:
                return True
            return False

        server.wait_until(is_dropped, server.process)


@on_linux
def test_a_large_body_stays_on_disk(server, gm):
    before, archive = peak_mebibytes(server), {"archive": bytes(100 * 2**20)}
    gm.get("/")
    csrf = {"X-CSRFToken": gm.cookies["csrftoken"]}
    assert "not a zip file" in gm.post("/campaigns/import", files=archive, headers=csrf).text
    assert peak_mebibytes(server) - before < 40


@on_linux
def test_refused_bodies_do_not_pile_up(server, token):
    body, peaks = json.dumps({"text": "a" * 8 * 2**20}).encode(), []
    for _ in range(12):
        assert post(server, "/api/v1/actions/say", body, token) == 400
        peaks.append(peak_mebibytes(server))
    assert peaks[-1] - peaks[3] < 30
