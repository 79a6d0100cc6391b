import json
import socket
from http.client import HTTPResponse
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

MEBIBYTE = b"x" * 2**20


def answer_to_headers(server, *headers):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as client:
        lines = ["POST /api/v1/actions/say HTTP/1.1", "Host: localhost", *headers, "", ""]
        client.sendall("\r\n".join(lines).encode())
        response = HTTPResponse(client)
        response.begin()
        return response.status, json.load(response)


@pytest.mark.parametrize(
    ("header", "limit"),
    [
        ("Accept-Language: en", "16 MB"),
        ("Accept-Language: fr-CA,fr;q=0.9", "16\u00a0Mo"),
        ("Cookie: django_language=fr", "16\u00a0Mo"),
        ("Expect: 100-continue", "16 MB"),
    ],
)
def test_a_large_body_is_refused_before_it_is_sent(hosted, header, limit):
    status, answer = answer_to_headers(hosted, f"Content-Length: {16 * 2**20 + 1}", header)
    assert status == 413
    assert limit in answer["error"]


def test_a_body_at_the_limit_reaches_django(http):
    assert http.post("/no-such-page", content=MEBIBYTE * 16).status_code == 404


@pytest.mark.parametrize("announced", [True, False], ids=["with a length", "chunked"])
def test_a_client_that_sends_it_all_gets_its_answer_and_costs_no_memory(hosted, http, announced):
    before = peak_mebibytes(hosted)
    headers = {"Content-Length": str(120 * 2**20)} if announced else {}
    response = http.post("/no-such-page", content=(MEBIBYTE for _ in range(120)), headers=headers)
    assert response.status_code == 413
    assert response.json()["error"]
    assert peak_mebibytes(hosted) - before < 30
    assert http.get("/healthz").status_code == 200


def peak_mebibytes(server):
    """Only Linux tells: 0 elsewhere."""
    status = Path(f"/proc/{server.process.pid}/status")
    return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024 if status.exists() else 0


def test_a_large_websocket_message_closes_the_socket(hosted):
    headers = {"Authorization": f"Bearer {hosted.demo()['gm_token']}"}
    url = f"ws://127.0.0.1:{hosted.port}/api/v1/live"
    with connect(url, additional_headers=headers, proxy=None) as live:
        live.send("x" * 20_000)
        with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012
            for _ in range(20):
                live.recv(timeout=60)
    # Autobahn may hang up without sending its code for "too big".
    assert closed.value.rcvd is None or closed.value.rcvd.code == 1009
