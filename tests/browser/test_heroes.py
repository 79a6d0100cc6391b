from playwright.sync_api import expect

from tests.browser.screens import PHONE, Screen
from tests.cast import picture


def test_a_hero_is_made_on_a_phone_through_a_reload_and_a_refusal(browser, game):
    phone = Screen(browser, PHONE, "en")
    page = phone.page
    page.goto(game.link)
    page.get_by_role("link", name="Make my character").tap()
    page.get_by_label("Name", exact=True).fill("Ysolde")
    photo = {"name": "me.png", "mimeType": "image/png", "buffer": picture()}
    page.locator("[data-photo]").set_input_files(photo)
    expect(page.locator("canvas")).to_be_visible()
    page.get_by_label("Copy my paper sheet").check()
    phone.button("Continue").tap()
    page.locator("[name=strength]").fill("15")
    phone.button("Continue").tap()
    phone.button("Another attack").tap()
    page.locator("[name=attack_name_2]").fill("Boathook")
    page.reload()
    expect(page.locator("[name=attack_name_2]")).to_have_value("Boathook")
    phone.button("Sit down at the table").tap()
    expect(page.get_by_role("alert")).to_contain_text("from −2 to +5")
    expect(page.locator("[name=strength]")).to_be_focused()
    page.locator("[name=strength]").fill("4")
    phone.button("Skip").tap()
    expect(page.locator("header h2")).to_contain_text("Ysolde")
    expect(page.locator("header img[src^=portrait]")).to_be_visible()
    expect(page.locator("[data-pane=sheet]")).to_contain_text("Boathook")
    expect(page.locator("[data-pane=play] [value=str]")).to_contain_text("+4")
