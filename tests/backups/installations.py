"""Installations that earlier releases left, and the people who come back to them."""

import json
import lzma
import sqlite3
import subprocess
from contextlib import closing

import httpx

from tests.backups.write_fixture import KEY, PASSWORD, RELEASES
from tests.cast import soup
from tests.daphne_server import PATIENCE_SECONDS

EVERY_RELEASE = sorted(path.parent for path in RELEASES.glob("*/seats.json"))
LATEST = EVERY_RELEASE[-1]


def unpack(release, folder):
    folder.mkdir(exist_ok=True)
    database = lzma.decompress((release / "veillee.sqlite3.xz").read_bytes())
    (folder / "veillee.sqlite3").write_bytes(database)
    (folder / "secret-key").write_text(KEY)
    return folder


def seats_of(release):
    return json.loads((release / "seats.json").read_text())


def sql(folder, statement):
    with closing(sqlite3.connect(folder / "veillee.sqlite3")) as database, database:
        return database.execute(statement).fetchall()


def contents(folder):
    """Every value of every table, read without Django."""
    assert sql(folder, "PRAGMA integrity_check") == [("ok",)]
    found = {"key": (folder / "secret-key").read_text().strip()}
    with closing(sqlite3.connect(folder / "veillee.sqlite3")) as database:
        database.row_factory = sqlite3.Row
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            if table not in ("django_migrations", "sqlite_sequence"):
                rows = database.execute(f"SELECT * FROM {table}")
                found[table] = sorted((sorted(dict(row).items()) for row in rows), key=repr)
    return found


def shelved(server, kind=""):
    return sorted((server.data_folder / "backups").glob(f"*{kind}.veillee-backup"))


def succeeds(server, *arguments):
    result = server.run(*map(str, arguments))
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def run_with(server, *arguments, **options):
    """Like `Server.run`, with any of `subprocess.run`'s options."""
    command = [*server.program, *map(str, arguments)]
    options = {"capture_output": True, "timeout": PATIENCE_SECONDS, **options}
    return subprocess.run(command, env=server.env, check=False, **options)


class Caller:
    """A seat on a real server's API."""

    def __init__(self, server, token):
        self.server, self.token = server, token

    def tries(self, action, once="", language="en", **fields):
        headers = {"Idempotency-Key": once, "Accept-Language": language}
        return self._send("POST", f"actions/{action}", headers, json=fields)

    def does(self, action, **fields):
        response = self.tries(action, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def reads(self, route):
        response = self._send("GET", route, {})
        assert response.status_code == 200, response.text
        return response.json()

    def _send(self, method, route, headers, **options):
        headers["Authorization"] = f"Bearer {self.token}"
        url = f"{self.server.url}/api/v1/{route}"
        return httpx.request(method, url, headers=headers, **CLIENT, **options)


# These servers speak plain HTTP, and loading certificates for each request is slow.
CLIENT = {"trust_env": False, "verify": False, "timeout": PATIENCE_SECONDS}


def browser_at(server, **options):
    return httpx.Client(base_url=server.url, **CLIENT, **options)


def sign_in(http):
    token = soup(http.get("/sign-in").text).select_one("[name=csrfmiddlewaretoken]")["value"]
    account = {"username": "Dominique", "password": PASSWORD}
    return http.post("/sign-in", data={"csrfmiddlewaretoken": token, **account})
