"""The focus, what screen readers are told, the GM's shortcuts and the signals of a turn."""

from playwright.sync_api import expect

from tests.browser import silence
from tests.browser.screens import BETWEEN_TAPS_MS, PHONE, Screen, join
from tests.browser.usability import passes_axe

# Keeps what reaches a live region that no dialog has made inert, and each note and buzz.
LISTEN = """
window.said = [];
window.signals = [];
new MutationObserver((changes) => {
  for (const { target, addedNodes } of changes) {
    const audible = target.closest?.("dialog") === document.querySelector("dialog[open]");
    if (!audible || !target.matches("[data-announcer]")) continue;
    for (const line of addedNodes) said.push(line.textContent);
  }
}).observe(document, { childList: true, subtree: true });
navigator.vibrate = () => signals.push("buzz");
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { signals.push("note"); start.call(this, at); };
"""
A_TURN = ["note", "note", "buzz"]


def listening_phone(browser, link, character):
    phone = Screen(browser, PHONE, "en")
    phone.page.add_init_script(LISTEN)
    phone.page.goto(link)
    phone.page.get_by_role("button", name=character).tap()
    phone.expect_link("live")
    return phone


def said_until(screen, words, times=1):
    """All that was said since the last call, once these words have been."""
    heard = "([words, times]) => said.filter((line) => line.includes(words)).length >= times"
    screen.page.wait_for_function(heard, arg=[words, times])
    return screen.page.evaluate("said.splice(0)")


def keys(screen, *pressed):
    for key in pressed:
        screen.page.keyboard.press(key)


def press(screen, button):
    """A person's second press comes later than a key's bounce."""
    expect(button).to_be_focused()
    screen.page.wait_for_timeout(BETWEEN_TAPS_MS)
    keys(screen, "Enter")


def pane(screen, name):
    return screen.page.locator(f"[data-pane={name}]")


def bring_turn_to(gm, name):
    current = gm.page.locator("#order [aria-current] .cover")
    while (now := current.inner_text()) != name:
        gm.tap("Next turn")
        expect(current).not_to_have_text(now)


def test_the_focus_follows_what_there_is_to_do(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Ilan")
    gm.page.reload()
    keys(gm, "Tab")
    press(gm, gm.button("Skip to the open tab"))
    expect(pane(gm, "combat")).to_be_focused()

    gm.unfold("Ask for a roll")
    gm.tap("Perception")
    expect(gm.button("Roll for them")).to_be_visible()
    keys(gm, "w")
    expect(gm.button("Roll for them")).to_be_focused()
    phone.page.locator(".dock .main").press("Enter")
    expect(pane(phone, "play")).to_be_focused()
    expect(pane(gm, "combat")).to_be_focused()

    phone.page.locator("[data-tab=dice]").press("Enter")
    expect(pane(phone, "dice")).to_be_focused()
    keys(phone, "Tab")
    expect(phone.button("Save a roll")).to_be_focused()

    gm.page.locator("[data-tab=camp]").press("Enter")
    gm.page.select_option("#night-script", "echo_echo")
    gm.button("Call the night").focus()
    gm.page.keyboard.down("Enter")
    expect(gm.button("Reveal to everyone")).to_be_focused()
    expect(pane(phone, "play")).to_be_focused()  # The night came to the front by itself.
    gm.page.keyboard.down("Enter")  # Still held, which must reveal nothing.
    gm.page.keyboard.up("Enter")
    gm.page.wait_for_timeout(BETWEEN_TAPS_MS)
    press(gm, gm.button("Reveal to everyone"))
    expect(phone.page.locator("#silence")).to_be_visible()
    expect(gm.page.locator("#camp-scene:focus, #camp-scene :focus")).to_have_count(1)


def test_each_thing_is_said_once_and_no_secret_aloud(browser, server, game):
    gm, phone = game.gm, listening_phone(browser, game.link, "Ilan")
    for _ in range(2):
        gm.say("Hush")
        assert said_until(phone, "Hush") == ["The GM writes. Hush"]

    phone.tab("dice")
    phone.page.check("#real-dice")
    phone.roll("2d6kh1")
    expect(phone.page.locator("#keypad")).to_be_visible()
    gm.say("Over a dialog")
    assert said_until(phone, "dialog") == ["The GM writes. Over a dialog"]
    keys(phone, "2", "5")
    (reading,) = said_until(phone, "d6")
    assert reading.endswith(". 5. 2 on a d6 (dropped), 5 on a d6")
    expect(phone.page.locator("#message")).to_be_focused()

    phone.roll("2d")
    assert said_until(phone, "") == [phone.page.locator("#notice p").inner_text()]

    gm.send_to("Ilan")
    gm.say("The cook lies")
    assert said_until(phone, "") == ["Something new is on your screen."]

    gm.unfold("Ask for a roll")
    gm.tap("Perception")
    assert said_until(phone, "waiting").count("A roll is waiting for you.") == 1

    server.kill()
    assert len(said_until(phone, "Offline")) == 1
    server.start()
    assert said_until(phone, "Back online.")[-1] == "Back online."


def test_the_gms_shortcuts(game):
    gm, page = game.gm, game.gm.page
    keys(gm, "9")
    expect(pane(gm, "camp")).to_be_focused()
    # The same place on AZERTY, then its question mark, which is where QWERTY has M.
    page.dispatch_event("body", "keydown", {"key": "è", "code": "Digit7"})
    expect(pane(gm, "combat")).to_be_focused()
    page.dispatch_event("body", "keydown", {"key": "?", "code": "KeyM", "shiftKey": True})
    expect(page.locator("#shortcuts")).to_be_visible()
    passes_axe(page)
    keys(gm, "Escape", "l")
    press(gm, gm.button("Start a fight"))
    expect(gm.button("Next turn")).to_be_focused()

    # No row points at something that has been renamed. Nothing awaits the GM here.
    rows = page.locator("[data-press], [data-go]")
    aims = rows.evaluate_all("rows => rows.map(({ dataset }) => dataset.press ?? dataset.go)")
    assert [aim for aim in aims if not page.locator(aim).count()] == [".alerts button"]

    turns = gm.feed.locator("[data-kind=turn]:not(.undone)")
    keys(gm, "m", "Shift+N", "4", "?", "Escape")
    expect(page.locator("#message")).to_have_value("N4?")
    expect(turns).to_have_count(1)
    keys(gm, "Shift+N")
    expect(turns).to_have_count(2)
    expect(page.locator("#undo")).to_contain_text("turn")
    keys(gm, "Control+z")
    expect(turns).to_have_count(1)
    keys(gm, "Shift+R")
    expect(page.locator("#real-dice")).to_be_checked()

    gm.button("Menu").click()
    gm.tap("Keyboard shortcuts")
    page.get_by_label("Use these shortcuts").uncheck()
    page.reload()
    keys(gm, "9", "Shift+R")
    expect(pane(gm, "combat")).to_be_visible()
    expect(page.locator("#real-dice")).to_be_checked()


def test_a_phone_signals_its_own_turn_and_nothing_else(browser, game):
    gm, phone = game.gm, listening_phone(browser, game.link, "Ilan")

    def signals():
        return phone.page.evaluate("signals.splice(0)")

    phone.tab("party")
    loaded = "performance.getEntriesByType('resource').some((each) => each.name.includes('chime'))"
    assert not phone.page.evaluate(loaded)
    for switch, sample in (("Chime", "note"), ("Vibrate", "buzz")):
        phone.page.get_by_label(switch).check()
        phone.page.wait_for_function("sample => signals.includes(sample)", arg=sample)
    signals()
    gm.tap("Start a fight")
    bring_turn_to(gm, "Ilan")
    assert [line for line in said_until(phone, "Your turn") if "Ilan’s turn" in line] == []
    assert signals() == A_TURN

    phone.page.reload()
    expect(phone.page.get_by_label("Chime")).to_be_checked()
    phone.tab("play")
    gm.say("Well?")
    assert said_until(phone, "Well?") == ["The GM writes. Well?"]

    gm.open_sheet("Noé")
    gm.unfold("Give a status").locator("[name=source]").select_option(label="Ilan")
    gm.tap("Charmed")
    gm.tab("combat")
    bring_turn_to(gm, "Noé")
    expect(phone.page.locator("#my-turn")).to_contain_text("Noé")

    silence.begin(gm, phone)
    gm.tab("combat")
    bring_turn_to(gm, "Ilan")
    assert len([line for line in said_until(phone, "Your turn") if "Your turn" in line]) == 1
    assert signals() == []
