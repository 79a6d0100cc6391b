"""Four phones tap at the same moment, against a real server."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import pytest

from tests.daphne_server import Server

pytestmark = pytest.mark.slow

ROUNDS = 4


class Party:
    def __init__(self, http, tokens):
        self.http, self.gm, self.players = http, tokens["gm_token"], tokens["player_tokens"][:4]

    def post(self, token, action, **fields):
        headers = {"Authorization": f"Bearer {token}"}
        return self.http.post(f"/api/v1/actions/{action}", json=fields, headers=headers)

    def view(self):
        return self.http.get("/api/v1/table", headers={"Authorization": f"Bearer {self.gm}"}).json()

    def opens(self, names):
        self.post(self.gm, "prepare_loot", items="\n".join(names)).raise_for_status()
        loot = self.view()["loot"][-1]
        self.post(self.gm, "open_loot", loot=loot["id"]).raise_for_status()
        return loot["id"], [find["id"] for find in loot["finds"]]

    def at_once(self, action, bodies):
        """The refusals of those who lost."""
        start = Barrier(len(self.players))

        def tap(token, fields):
            start.wait()
            return self.post(token, action, **fields)

        with ThreadPoolExecutor(len(self.players)) as pool:
            answers = list(pool.map(tap, self.players, bodies))
        assert {answer.status_code for answer in answers} <= {200, 409}
        return [answer.json()["error"] for answer in answers if answer.is_error]

    def owners(self, names):
        sheets = self.view()["sheets"]
        return [each["name"] for each in sheets for item in each["gear"] if item["name"] in names]


@pytest.fixture(scope="module")
def party(new_data_folder):
    with (
        Server(new_data_folder()) as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http,
    ):
        yield Party(http, server.demo())


def test_one_item_goes_to_one_player(party):
    for number in range(ROUNDS):
        names = [f"Pearl {number}"]
        loot, [find] = party.opens(names)
        rolls = party.at_once("roll_loot", [{"loot": loot, "faces": [6]}] * 4)
        assert rolls == ["This roll has already been made."] * 3
        refusals = party.at_once("take_loot", [{"find": find}] * 4)
        [winner] = party.owners(names)
        assert refusals == [f"{winner} was quicker, and has it."] * 3


def test_the_last_pick_goes_to_one_player(party):
    for number in range(ROUNDS):
        names = [f"Shell {number}{letter}" for letter in "abcd"]
        loot, finds = party.opens(names)
        party.post(party.gm, "roll_loot", loot=loot, faces=[1]).raise_for_status()
        refusals = party.at_once("take_loot", [{"find": find} for find in finds])
        assert (refusals, len(party.owners(names))) == (["No picks are left."] * 3, 1)
