"""What each device really plays, measured on its way to the speakers."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import act
from tests.browser.screens import join
from tests.browser.usability import passes_axe
from tests.story.sound.sound_examples import tone

SECONDS = 20
# It keeps the page's audio elements, and puts a meter on whatever reaches the speakers.
SPY = """
window.voices = [];
window.Audio = class extends Audio { constructor() { super(); voices.push(this); } };
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to) {
  const isLast = to instanceof AudioDestinationNode;
  if (isLast) connect.call(this, (window.meter = new AnalyserNode(this.context)));
  return connect.call(this, to);
};
window.loudness = () => {
  const samples = new Float32Array(2048);
  window.meter?.getFloatTimeDomainData(samples);
  return Math.max(...samples);
};
"""
# When its file would have begun, on the clock that all these browsers share.
BEGAN = "() => Date.now() / 1000 - voices.find((each) => !each.paused).currentTime"


def until(screen, condition):
    screen.page.wait_for_function(f"() => {condition}", polling=50)


def test_music_is_in_step_on_a_late_phone_that_asks_for_it(browser, game):
    gm, popup = game.gm, game.gm.page.locator("#popup")
    gm.page.evaluate(f"() => {{ {SPY} }}")
    gm.tab("scene")
    gm.tap("Sound")
    for name in ("Rain", "Wind", "Fire", "Cave", "Sea"):
        gm.tap(name, within=popup)
        expect(gm.button(name, popup)).to_have_attribute("aria-pressed", "true")
        until(gm, "loudness() > 0.01")
    gm.tap("Sea", within=popup)
    until(gm, "loudness() < 0.001")
    song = {"name": "Gigue.wav", "mimeType": "audio/wav", "buffer": tone(SECONDS)}
    popup.locator("[type=file]").set_input_files(song)
    gm.tap("Music", within=popup)
    until(gm, "loudness() > 0.1")
    passes_axe(gm.page)

    ilan = join(browser, game.link, "Ilan", "fr")
    ilan.page.evaluate(f"() => {{ {SPY} }}")
    ilan.page.locator("#volume summary").tap()
    assert ilan.page.evaluate("voices.length") == 0
    ilan.page.get_by_role("switch", name="Son sur cet appareil").check()
    until(ilan, "loudness() > 0.1")
    until(ilan, "voices.some((each) => each.currentTime > 1.5)")
    apart = (gm.page.evaluate(BEGAN) - ilan.page.evaluate(BEGAN) + SECONDS / 2) % SECONDS
    assert apart == pytest.approx(SECONDS / 2, abs=1.5)
    passes_axe(ilan.page)

    act(gm, "call_night", script="echo_echo")
    act(gm, "reveal_event")
    for screen in (gm, ilan):
        until(screen, "loudness() < 0.001")
    act(gm, "set_silence", silence="false")
    for screen in (gm, ilan):
        until(screen, "loudness() > 0.1")

    ilan.page.get_by_role("slider").fill("0")
    until(ilan, "loudness() < 0.001")
    assert (gm.page.evaluate("loudness()") > 0.1, "Gigue" in ilan.received) == (True, False)
