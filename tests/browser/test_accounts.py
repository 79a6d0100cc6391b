"""Inviting a co-GM, changing a password, and acting too fast, as people do."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PASSWORD, PHONE, Screen, join
from tests.daphne_server import Server
from tests.limits.patching import patched

STRICT = """
from campaign.table.limits import acting
acting.BURST, acting.MILLISECONDS_EACH = 2, 3000
"""


@pytest.fixture(scope="module")
def server(browser, new_data_folder):
    with Server(new_data_folder(), program=patched(STRICT)) as running:
        yield running
    assert "Traceback" not in running.log


def test_a_co_gm_joins_changes_password_and_is_removed(browser, server, game):
    gm, alex = game.gm, Screen(browser, PHONE, "en")
    gm.tab("table")
    gm.page.get_by_role("link", name="Co-GMs").click()
    gm.button("Make an invitation link").click()
    gm.button("Copy the link").click()
    expect(gm.button("Link copied")).to_be_visible()

    alex.page.goto(gm.page.input_value("#gm-link"))
    alex.page.fill("[name=username]", "Alex")
    alex.page.fill("[name=password]", PASSWORD)
    alex.button("Create my account").tap()
    alex.expect_link("live")

    other_tab = alex.context.new_page()
    other_tab.goto(f"{server.url}/password")
    other_tab.fill("[name=current]", PASSWORD)
    other_tab.fill("[name=password]", "embers until the dawn")
    other_tab.press("[name=password]", "Enter")
    expect(other_tab.get_by_role("status")).to_contain_text("Your password is changed")
    alex.expect_link("live")

    gm.page.goto(gm.page.url)
    gm.button("Remove").click()
    expect(alex.page.get_by_role("heading")).to_have_text("You have no seat at this table")


def test_what_is_sent_too_fast_is_kept_and_arrives_once_in_order(browser, game):
    phone, words = join(browser, game.link, "Maëlle"), ["one", "two", "three", "four"]
    phone.expect_link("live")
    phone.tab("journal")
    for word in words:
        phone.say(word)
    expect(phone.page.locator("#notice").get_by_text("Too many actions at once")).to_be_visible()
    expect(game.gm.entries("say")).to_contain_text(words[::-1])
    expect(game.gm.entries("say")).to_have_count(len(words))
    expect(phone.page.locator("#unsent .toast")).to_have_count(0)
