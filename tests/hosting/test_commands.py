import json
import os
import re
import signal
import socket
import stat
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

from config import terminal
from tests.hosting.visitors import PUBLIC_URL, assert_refused, get, stylesheet_path

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and permissions")


def test_the_banner_leads_the_gm_and_the_players_in(hosted, http):
    assert hosted.gm_link.startswith(hosted.url)
    assert get(hosted.gm_link).status_code == 200
    assert PUBLIC_URL + urlsplit(hosted.gm_link).path in hosted.log

    invitation = re.search(r"or open:\s+(\S+)", hosted.log)[1]
    assert invitation.startswith(f"{PUBLIC_URL}/")
    assert http.get(invitation.removeprefix(PUBLIC_URL)).status_code == 200
    assert re.search(r"type the code \S+", hosted.log)
    assert "█" in hosted.log


def test_demo_works_beside_a_running_server(hosted, http):
    demo = hosted.demo("fr")
    assert len(demo["player_tokens"]) >= 4
    assert http.get(demo["invite_path"]).status_code == 200
    headers = {"Authorization": f"Bearer {demo['gm_token']}"}
    assert http.get("/api/v1/table", headers=headers).status_code == 200


def test_commands_may_start_together_on_a_new_data_folder(unstarted):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: unstarted.run("demo", "--json"), range(3)))
    assert [result.stderr for result in results] == ["", "", ""]
    assert len({json.loads(result.stdout)["invite_path"] for result in results}) == 3


@posix_only
def test_the_data_is_private(hosted):
    for name in ("", "secret-key", "veillee.sqlite3", "veillee.sqlite3-wal"):
        assert stat.S_IMODE((hosted.data_folder / name).stat().st_mode) & 0o077 == 0


@pytest.mark.slow
@posix_only
def test_a_restart_keeps_everything_and_each_signal_stops_cleanly(stopped):
    server = stopped
    server.arguments.append("--demo")

    def kept():
        return (
            (server.data_folder / "secret-key").read_text(),
            re.findall(r"or open:\s+(\S+)", server.log)[-1],
            stylesheet_path(get(server.url)),
        )

    server.start()
    before = kept()
    server.kill()
    # A background job ignores Ctrl-C, and its children would too.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for stop in (signal.SIGINT, signal.SIGTERM):
            server.start()
            with socket.create_connection(("127.0.0.1", server.port)) as slow_phone:
                slow_phone.sendall(b"GET / HTTP/1.1\r\n")
                assert kept() == before
                server.process.send_signal(stop)
                assert server.process.wait(60) == 0
            server.stop()
    finally:
        signal.signal(signal.SIGINT, handler)
    assert "Traceback" not in server.log
    assert not (server.data_folder / "veillee.sqlite3-wal").exists()


@pytest.mark.slow
def test_a_french_banner_survives_an_ascii_console(stopped):
    stopped.env |= {"LANGUAGE": "fr", "PYTHONIOENCODING": "ascii"}
    with stopped as server:
        assert "Veillee est en marche" in server.log
        assert server.log.isascii()
        assert "?" not in server.log
        assert get(server.gm_link).status_code == 200


def test_a_busy_port_is_refused_before_anything_is_written(hosted, unstarted):
    result = unstarted.run(*hosted.arguments)
    assert_refused(result, str(hosted.port), "already in use", "--port")
    assert not unstarted.data_folder.exists()


def test_an_unusable_data_folder_is_refused(unstarted):
    unstarted.data_folder.write_text("a file, which even root cannot use as a folder")
    for arguments in (unstarted.arguments, ["demo"]):
        assert_refused(unstarted.run(*arguments), str(unstarted.data_folder), "VEILLEE_DATA")


def test_a_damaged_database_is_refused(unstarted):
    unstarted.data_folder.mkdir()
    (unstarted.data_folder / "veillee.sqlite3").write_text("not a database" * 100)
    assert_refused(unstarted.run("demo"), "not a database")


def test_a_wrong_public_url_is_refused_with_a_hint(unstarted):
    result = unstarted.run(*unstarted.arguments, "--public-url", "table.example/game")
    assert_refused(result, "table.example/game", "VEILLEE_PUBLIC_URL", "https://")


def test_a_wrong_port_is_refused(unstarted):
    assert_refused(unstarted.run("serve", "--port", "70000"), "65535")


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "br:fr:en"}, "fr"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": ""}, "en"),
    ],
)
def test_the_terminal_chooses_the_language(monkeypatch, variables, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert terminal.language() == language
