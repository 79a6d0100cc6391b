"""A fight against a real server, through a race and a power cut."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.combat.fights import FACES, faces_of
from tests.daphne_server import Server


@pytest.mark.slow
def test_a_fight_and_its_pending_save_survive_a_power_cut(new_data_folder):
    def call(token, route, fields=None):
        headers = {"Authorization": f"Bearer {token}"}
        method, url = "GET" if fields is None else "POST", f"{server.url}/api/v1/{route}"
        return httpx.request(method, url, json=fields, headers=headers, trust_env=False, timeout=60)

    def does(token, name, **fields):
        response = call(token, f"actions/{name}", fields)
        assert response.status_code == 200, response.text

    def state(token):
        view = call(token, "table").json()
        return {name: view[name] for name in ("seq", "fight", "prompts", "party", "enemies")}

    with Server(new_data_folder()) as server:
        demo = server.demo()
        gm, maelle = demo["gm_token"], demo["player_tokens"][0]
        does(gm, "start_fight", faces=faces_of(FACES))
        shown = state(gm)
        victim, prowler = shown["party"][0]["id"], shown["enemies"][0]["id"]
        does(gm, "give_status", creature=prowler, status="burning")
        moment = {"moment": shown["fight"]["moment"]}
        with ThreadPoolExecutor(2) as tabs:
            taps = tabs.map(lambda _tab: call(gm, "actions/next_turn", moment), range(2))
        assert sorted(tap.status_code for tap in taps) == [200, 409]
        # Frost on a critical: she saves at disadvantage, or is immobilised for the fight.
        does(gm, "spring_trap", target=victim, damage_type="frost", faces=[5, 6, 1, 1])
        before = state(gm), state(maelle)

        server.kill()
        server.start()

        assert (state(gm), state(maelle)) == before
        does(maelle, "answer_prompt", prompt=before[1]["prompts"][0]["id"], faces=[1, 2, 3])
        does(gm, "next_turn", moment=before[0]["fight"]["moment"])
        after = state(gm)
        assert (after["fight"]["active_name"], after["enemies"][0]["hp"]) == ("Maëlle", 11)
        assert [each["key"] for each in after["party"][0]["statuses"]] == ["immobilised"]
    assert "Traceback" not in server.log
