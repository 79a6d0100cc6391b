import pytest
from playwright.sync_api import expect

from tests.browser.screens import join


@pytest.fixture
def phone(browser, game):
    phone = join(browser, game.far_link, "Ilan")
    phone.expect_link("live")
    phone.tab("journal")
    return phone


def expect_once_everywhere(words, *screens):
    """A later line has arrived, so any duplicate would have too."""
    screens[0].say(f"after {len(words)}")
    for screen in screens:
        expect(screen.latest).to_contain_text(f"after {len(words)}")
        expect(screen.feed.get_by_text(words)).to_have_count(1)


def test_a_dead_socket_that_looks_alive(game, phone):
    game.proxy.stalls = "socket"
    phone.say("Anyone?")
    expect(phone.page.locator(".banner:visible")).to_contain_text("offline", ignore_case=True)
    expect_once_everywhere("Anyone?", phone, game.gm)


def test_a_dead_network_that_looks_alive(game, phone):
    game.proxy.stalls = "all"
    phone.say("Anyone?")
    expect(phone.page.locator(".banner.offline")).to_be_visible()
    expect(phone.page.locator("#unsent")).to_contain_text("Not sent yet · Anyone?")
    game.proxy.mend()
    expect(phone.page.locator("#unsent")).to_be_empty()
    expect_once_everywhere("Anyone?", phone, game.gm)


def test_an_action_whose_answer_is_lost_lands_once_even_across_a_reload(game, phone):
    game.proxy.loses_answers = True
    phone.say("Only once")
    expect(game.gm.latest).to_contain_text("Only once")
    expect(phone.page.locator("#unsent")).to_contain_text("Only once")
    phone.page.goto("about:blank")
    game.proxy.mend()
    with phone.page.expect_response("**/act/chat"):
        phone.page.go_back()
    expect_once_everywhere("Only once", phone, game.gm)


def test_a_sleeping_phone(game, phone):
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Page.setWebLifecycleState", {"state": "frozen"})
    game.proxy.down = True
    game.gm.open_sheet("Ilan")
    game.gm.page.fill("[data-action=adjust_hp] [name=amount]", "4")
    game.gm.tap("Lose")
    expect(game.gm.latest).to_contain_text("15 → 11")
    game.proxy.mend()
    devtools.send("Page.setWebLifecycleState", {"state": "active"})
    expect(phone.page.locator("header .hp")).to_contain_text("11 / 15")
    phone.page.reload()
    expect(phone.page.locator("header .me")).to_contain_text("Ilan")
    expect(phone.latest).to_contain_text("15 → 11")


def test_a_proxy_that_does_not_pass_websockets(browser, game):
    game.proxy.passes_websockets = False
    phone = join(browser, game.far_link, "Ilan")
    expect(phone.page.locator(".banner:visible")).to_contain_text("polling")
    phone.tap("STR +1")
    expect(phone.latest).to_contain_text("Ilan tests STR")
    game.gm.tap("Reveal")
    expect(phone.page.locator("#attack")).to_contain_text("Prowler 3")
    expect(game.gm.page.locator("header")).to_contain_text("1 player online")
    assert phone.frames == []
