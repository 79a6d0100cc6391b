from playwright.sync_api import expect

from tests.browser.screens import join
from tests.browser.usability import expect_usable


def test_a_person_is_made_and_voiced_and_their_hour_stops_the_clock(browser, game):
    gm, page, phone = game.gm, game.gm.page, join(browser, game.link, "Ilan")
    popup = page.locator("#popup")
    gm.tab("cast")
    page.fill("#add-person [name=name]", "Aldwin")
    page.keyboard.press("Enter")
    gm.tap("Aldwin")
    for field, text in (("alias", "The man in grey"), ("secret", "He rings the bell")):
        popup.locator(f"[name={field}]").fill(text)
        page.keyboard.press("Tab")
    expect(popup).to_contain_text("Players read “The man in grey”")
    popup.locator("[name=text]").fill("Go home.")
    gm.tap("Put on stage", popup)
    expect(phone.entries("spoke")).to_contain_text("The man in grey")
    expect(phone.entries("spoke").locator(".face")).to_have_count(1)
    expect(popup.locator("[aria-invalid]")).to_have_count(0)
    expect_usable(gm, within="#popup")
    page.keyboard.press("Escape")

    page.click("#clock")
    page.fill("#timed-when", "+20 min")
    page.fill("#add-timed-event [name=text]", "Aldwin leaves")
    page.keyboard.press("Enter")
    expect(page.locator("#next-event")).to_contain_text("Aldwin leaves")
    page.keyboard.press("Escape")
    page.click("#skip-hour button")
    expect(page.locator(".alerts")).to_contain_text("Aldwin leaves")
    expect(phone.latest).to_contain_text("20\u00a0min later")

    gm.tap("Start a fight")
    page.locator("#order .cover", has_text="Prowler 1").click()
    gm.tap("Neutral")
    expect(phone.page.locator("#targets")).not_to_contain_text("Prowler 1")
    assert [word for word in ("Aldwin", "rings the bell") if word in phone.received] == []
