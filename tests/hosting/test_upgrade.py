"""`serve` opens a database from before the clock, and play goes on.

Dominique's table has had one night, with an event and a rest, and is at Noé's turn in the first
round of a fight. Camille's is in its second night, with the hermit crabs revealed.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from uuid import UUID

import httpx
import pytest

from campaign.table.auth import cookie_name
from tests.cast import soup
from tests.daphne_server import Server

DUMP = Path(__file__).with_name("before_the_clock.sql")
ACCOUNTS = {"fight": "Dominique", "night": "Camille"}


class Seat:
    def __init__(self, http, token):
        self.http, self.token = http, token

    def call(self, route, fields=None, language="en"):
        headers = {"Authorization": f"Bearer {self.token}", "Accept-Language": language}
        method = "GET" if fields is None else "POST"
        response = self.http.request(method, f"/api/v1/{route}", json=fields, headers=headers)
        assert response.status_code == 200, response.text
        return response.json()

    def does(self, action, **fields):
        return self.call(f"actions/{action}", fields)

    def sees(self, section):
        return self.call("table")[section]

    def entry(self, kind):
        """The latest."""
        return [each for each in self.call("journal")["entries"] if each["kind"] == kind][-1]["seq"]

    def hp(self):
        view = self.call("table")
        return {each["name"]: each["hp"] for each in (*view["party"], *view["enemies"])}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded")
    with closing(sqlite3.connect(folder / "veillee.sqlite3")) as database:
        database.executescript(DUMP.read_text(encoding="utf-8"))
    with Server(folder) as server:
        yield server
    assert "Traceback" not in server.log


@pytest.fixture
def http(upgraded):
    with httpx.Client(base_url=upgraded.url, trust_env=False, timeout=60) as client:
        yield client


def open_every_page(http, table):
    campaign = UUID(Seat(http, f"{table}-gm").sees("campaign")["id"])
    token = soup(http.get("/sign-in").text).select_one("[name=csrfmiddlewaretoken]")["value"]
    account = {"username": ACCOUNTS[table], "password": "an old password"}
    assert http.post("/sign-in", data={"csrfmiddlewaretoken": token, **account}).is_redirect
    http.cookies.set(cookie_name(campaign), f"{table}-player")
    for door, seat in (("gm", "gm"), ("play", "player")):
        for language, nightfall in (("en", "Night 1 falls"), ("fr", "nuit 1")):
            entries = Seat(http, f"{table}-{seat}").call("journal", language=language)["entries"]
            assert nightfall.lower() in str(entries).lower()
            pages = ["", "poll", "history", "history?edits=1", "part/attack", "part/rules"]
            pages += [f"history?before={each['seq']}" for each in entries[-1:]]
            for page in pages:
                response = http.get(
                    f"/{door}/{campaign}/{page}", headers={"Accept-Language": language}
                )
                assert response.status_code == 200
    assert http.get("/").status_code == 200


@pytest.mark.slow
def test_a_fight_is_corrected_played_on_and_undone(http):
    open_every_page(http, "fight")
    gm, maelle = Seat(http, "fight-gm"), Seat(http, "fight-player")
    assert gm.sees("clock")["date"] == "Day 2 · 08:00"
    assert [gm.sees("rules")[name] for name in ("hunger", "thirst", "travel")] == [
        False,
        False,
        True,
    ]
    assert (gm.sees("fight")["active_name"], gm.hp()["Prowler 1"]) == ("Noé", 9)
    assert "nosmic" not in str(maelle.call("table"))

    corrected = gm.does("correct", entry=gm.entry("check"), bonus=1)
    assert "= 11 against 11" in corrected["entries"][-1]["text"]
    gm.does("correct", entry=gm.entry("attack"), bonus=3)
    assert gm.hp()["Prowler 1"] == 6
    maelle.does("answer_prompt", prompt=maelle.sees("prompts")[0]["id"])
    for _turn in range(3):
        gm.does("next_turn", moment=gm.sees("fight")["moment"])
    assert (gm.sees("fight")["round"], gm.hp()["Prowler 1"]) == (2, 5)
    gm.does("end_fight")

    gm.does("undo", entry=gm.entry("rest"))
    assert gm.hp()["Ilan"] == 10
    gm.does("skip_time", amount=2, unit="day")
    assert gm.sees("clock")["date"] == "Day 4 · 08:00"
    assert gm.sees("party")[3]["statuses"] == []


@pytest.mark.slow
def test_a_night_is_undone_and_played_to_its_dawn(http):
    open_every_page(http, "night")
    gm, maelle = Seat(http, "night-gm"), Seat(http, "night-player")
    assert gm.sees("clock")["date"] == "Day 2 · 22:00"
    assert "hermit crabs" in str(maelle.call("table"))
    gm.does("undo", entry=gm.entry("night_event"))
    assert "hermit crabs" not in str(maelle.call("table"))
    gm.does("reveal_event")
    gm.does("dawn", with_rest=True)
    assert gm.sees("clock")["date"] == "Day 3 · 06:00"
    assert "Night 3 falls" in str(gm.does("call_night", script="quiet"))
