"""A player's evening in Firefox and in WebKit, which is Safari's engine. The GM uses the API."""

import os

import httpx
import pytest

from tests.browser.firefox import find_firefox, firefox_phone
from tests.browser.webkit import find_webkit, webkit_phone
from tests.daphne_server import Server

FITS = """() => [...document.querySelectorAll("html, main")]
  .every((each) => each.scrollWidth <= each.clientWidth)"""
ENGINES = {"Firefox": (find_firefox, firefox_phone), "WebKit": (find_webkit, webkit_phone)}


@pytest.fixture(params=ENGINES)
def phone(request, tmp_path_factory):
    find, start = ENGINES[request.param]
    if not find():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{request.param} is not installed")
    with start(tmp_path_factory.mktemp("profile")) as phone:
        yield phone
        assert phone.faults == []


def enter_faces(phone, dice, *faces):
    phone.see("#keypad", dice)
    for face in faces:
        phone.touch("#keypad .keys button", str(face))


@pytest.mark.slow
def test_a_players_evening(phone, new_data_folder):
    with Server(new_data_folder()) as server:
        demo = server.demo()

        def gm(action, **fields):
            headers = {"Authorization": f"Bearer {demo['gm_token']}"}
            url = f"{server.url}/api/v1/actions/{action}"
            httpx.post(
                url, json=fields, headers=headers, timeout=60, trust_env=False
            ).raise_for_status()

        phone.goto(server.url + demo["invite_path"])
        phone.touch("button", "Maëlle")
        phone.see("#attack", "72% hit")
        home = phone.evaluate("() => location.href")
        maelle = phone.evaluate("() => document.querySelector('main [name=creature]').value")

        # 7 + 6 + 3 STR + 1 hatchet − 2 RES = 15, so 5 damage.
        phone.touch("#real-dice")
        phone.touch("#attack .main")
        enter_faces(phone, "2d10", 7, 6)
        enter_faces(phone, "2d6", 5, 6)
        phone.touch("[data-tab=journal]")
        phone.see("#feed", "5 damage")

        for tab, text in (
            ("sheet", "Hatchet"),
            ("dice", "d20"),
            ("party", "Prowler"),
            ("journal", "Draw"),
        ):
            phone.touch(f"[data-tab={tab}]")
            phone.see(f"[data-pane~={tab}]", text)
            assert phone.evaluate(FITS)

        phone.touch("button", "Draw")
        phone.see(".pad:has(.pen[transform])")
        phone.touch(".pad", path=[(0.25, 0.25), (0.5, 0.75), (0.75, 0.25)])
        phone.touch("#sketch .main:enabled")
        phone.see("#feed .drawing")

        # A roll is asked for while the page is away, as when its player switches to a voice app.
        phone.goto("about:blank")
        gm("set_backdrop", place="inn")
        gm("request_roll", creatures=[maelle], test="agi", difficulty=12)
        phone.goto(home)
        phone.touch("[data-tab=play]")
        phone.see(".at-inn .land")
        phone.touch(".dock [data-action=answer_prompt] .main")
        enter_faces(phone, "2d10", 9, 8)
        phone.touch("[data-tab=journal]")
        phone.see("#feed [data-kind=check]", "Maëlle")
        phone.touch("[data-tab=play]")

        gm("play_sound", channel="ambience", sound="rain")
        phone.touch("#volume summary")
        phone.touch("#volume [type=checkbox]")
        phone.see("#volume.audible, #volume.waiting")
        phone.touch("#volume summary")

        gm("make_camp")
        phone.see("#night", "The camp is made")
        phone.touch("#night .watches button")
        phone.see("#night .watches [aria-pressed=true]", "Maëlle")
        gm("call_night", script="quiet")
        gm("dawn", with_rest=True)
        phone.see("#panel-morning > *")
        assert phone.evaluate(FITS)
