"""A phone's evening in brief, in Firefox at 360 px. The GM acts through the API."""

import os

import httpx
import pytest

from tests.browser.firefox import find_firefox, firefox_phone
from tests.daphne_server import Server

FITS = "() => ['html', 'main'].every((tag) => !document.querySelector(tag).scrollLeftMax)"


@pytest.fixture
def phone(tmp_path_factory):
    if not find_firefox():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not installed")
    with firefox_phone(tmp_path_factory.mktemp("firefox")) as phone:
        yield phone
    assert phone.faults == []


def enter_faces(phone, dice, *faces):
    phone.see("#keypad", dice)
    for face in faces:
        phone.touch("#keypad .keys button", str(face))


@pytest.mark.slow
def test_a_phone_joins_attacks_draws_and_sees_the_night(phone, new_data_folder):
    with Server(new_data_folder()) as server:
        demo = server.demo()
        phone.goto(server.url + demo["invite_path"])
        phone.touch("button", "Maëlle")
        phone.see("#attack", "72% hit")

        # 7 + 6 + 3 STR + 1 hatchet − 2 RES = 15, so 5 damage.
        phone.touch("#real-dice")
        phone.touch("#attack .main")
        enter_faces(phone, "2d10", 7, 6)
        enter_faces(phone, "2d6", 5, 6)
        phone.see("#feed", "5 damage")

        for tab, text in (
            ("sheet", "Hatchet"),
            ("dice", "d20"),
            ("party", "Noé"),
            ("journal", "Draw"),
        ):
            phone.touch(f"[data-tab={tab}]")
            phone.see(f"[data-pane={tab}]", text)
            assert phone.evaluate(FITS)

        phone.touch("button", "Draw")
        phone.see(".pad:has(.pen[transform])")
        phone.touch(".pad", path=[(0.25, 0.25), (0.5, 0.75), (0.75, 0.25)])
        phone.touch("#sketch .main:enabled")
        phone.see("#feed .drawing")

        gm = {"Authorization": f"Bearer {demo['gm_token']}"}
        url = f"{server.url}/api/v1/actions/make_camp"
        httpx.post(url, json={}, headers=gm, timeout=60, trust_env=False).raise_for_status()
        phone.see("#night", "The camp is made")
