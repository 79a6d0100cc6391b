from functools import partial

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser import silence
from tests.browser.boards import flick
from tests.browser.screens import join

# Chromium's made-up microphone beeps twice a second. This keeps the tracks that it hands out.
KEEP_TRACKS = """() => {
  const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await ask(wanted);
    [window.track] = stream.getTracks();
    return stream;
  };
}"""
COUNT_BLINKS = """(bar) => {
  bar.blinks = 0;
  new MutationObserver(() => bar.blinks++).observe(bar, { attributeFilter: ["hidden"] });
}"""
HIDE_PAGE = """() => {
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  delete document.hidden;
}"""


@pytest.fixture
def phone(browser, game):
    phone = join(browser, game.link, "Maëlle")
    phone.expect_link("live")
    return phone


def swipe(phone, *points):
    box = phone.page.locator(".pad").bounding_box()
    touch = phone.context.new_cdp_session(phone.page)
    for number, (x, y) in enumerate(points):
        at = {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]}
        kind = "touchMove" if number else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_a_sketch_outlives_a_refusal_and_shows_whole_on_other_phones(browser, game, phone):
    ilan, page = join(browser, game.link, "Ilan"), phone.page
    ilan.tab("sheet")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(r => r.name).join()")
    assert not any(f"/{name}.js" in fetched for name in ("pad", "quiet", "microphone", "meters"))
    phone.tab("journal")
    phone.send_to("To the GM")
    phone.tap("Draw")
    expect(page.locator("#sketch-to")).to_have_value("gm")
    page.select_option("#sketch-to", "all")
    expect(page.locator(".pen")).to_have_attribute("transform", "translate(120,120)")
    page.locator(".pad").focus()
    for key in ("Space", "ArrowRight", "ArrowDown", "Space", "ArrowDown"):
        page.keyboard.press(key)
    swipe(phone, (0.25, 0.25), (0.75, 0.25))
    page.locator(".pad").click()
    phone.tap("↶ Undo stroke")
    phone.tap("Clear the pad")
    phone.tap("↶ Undo stroke")
    drawn = "M120,120 128,120 128,128h0M60,60 180,60h0"
    expect(page.locator(".pad path")).to_have_attribute("d", drawn)
    assert Axe().run(page).violations_count == 0

    page.route("**/send_sketch", lambda r: r.fulfill(status=400, json={"error": "No."}), times=1)
    phone.tap("Send", within=page.locator("#sketch"))
    expect(page.locator("#notice")).to_contain_text("No.")
    page.keyboard.press("Escape")
    phone.tap("Draw")
    phone.tap("Send", within=page.locator("#sketch"))
    expect(ilan.page.locator("#whispers path")).to_have_attribute("d", drawn)
    expect(ilan.page.locator("#whispers svg")).to_be_in_viewport(ratio=1)
    expect(page.locator(".pad path")).to_have_attribute("d", "")

    phone.tap("Sign")
    phone.tap("Don’t move")
    expect(ilan.page.locator("#whispers .result")).to_have_text("Don’t move")
    expect(ilan.page.locator("#whispers .result")).to_be_in_viewport(ratio=1)


def test_the_gm_sees_a_level_for_as_long_as_the_microphone_is_lent(game, phone):
    page, meter = phone.page, game.gm.page.locator("[data-level-of]")
    lift_silence = partial(game.gm.tap, "Silence is on")
    page.evaluate(KEEP_TRACKS)
    silence.begin(game.gm, phone)
    switch = page.get_by_label("Microphone meter")
    phone.tap("Write")
    page.keyboard.type("Behind")
    for release in (switch.uncheck, partial(page.evaluate, HIDE_PAGE), lift_silence):
        switch.check()
        expect(page.get_by_text("Too loud")).to_be_visible()
        expect(meter).to_have_class("loud")
        meter.evaluate(COUNT_BLINKS)
        silence.redraw(game.gm, phone)
        assert (meter.is_visible(), meter.evaluate("bar => bar.blinks")) == (True, 0)
        expect(page.locator("#quiet-message")).to_have_value("Behind")
        assert page.evaluate("track.readyState") == "live"
        release()
        expect(meter).to_be_hidden()
        assert page.evaluate("track.readyState") == "ended"


def test_the_scene_plays_without_a_microphone(game, phone):
    page = phone.page
    page.evaluate("""() => { navigator.mediaDevices.getUserMedia =
        () => Promise.reject(new DOMException("", "NotAllowedError")) }""")
    silence.begin(game.gm, phone)
    page.get_by_label("Microphone meter").click()
    expect(page.locator("#microphone")).to_contain_text("The microphone is blocked")
    expect(page.get_by_label("Microphone meter")).not_to_be_checked()
    game.gm.tap("Silence is on")
    expect(page.locator("#silence")).to_have_count(0)
    page.evaluate("delete Navigator.prototype.mediaDevices")
    game.gm.tap("Call for silence")
    phone.tap("Write")
    page.fill("#quiet-message", "Behind you")
    page.keyboard.press("Enter")
    expect(game.gm.latest).to_contain_text("Behind you")
    expect(page.locator("#microphone")).to_be_hidden()


def test_a_pause_is_one_tap_away_and_lasts_until_the_gm_resumes(game, phone):
    phone.tab("sheet")
    phone.tap("Pause")
    expect(game.gm.page.locator("#paused")).to_be_visible()
    expect(phone.page.locator("#paused")).to_be_visible()
    assert phone.page.locator(".notices .card").count() == 0
    phone.page.reload()
    expect(phone.page.locator("#paused")).to_be_visible()
    game.gm.tap("Resume play")
    expect(phone.page.locator("#paused")).to_be_hidden()


def test_the_tap_after_a_brisk_stroke_counts(phone):
    phone.tab("journal")
    phone.tap("Draw")
    expect(phone.page.locator(".pen")).to_have_attribute("transform", "translate(120,120)")
    box = phone.page.locator(".pad").bounding_box()
    left, y = box["x"] + 20, box["y"] + box["height"] / 2
    flick(phone.page, (left, y), (left + box["width"] - 40, y))
    phone.button("Send", phone.page.locator("#sketch")).tap()
    expect(phone.feed.locator(".drawing")).to_have_count(1)
