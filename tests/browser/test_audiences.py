"""A secret setting outlives its tab and stays in sight, and the boxes take commands."""

from playwright.sync_api import expect

from tests.browser.boards import act
from tests.browser.screens import join


def reopen(screen):
    address = screen.page.url
    screen.page.close()
    screen.page = screen.context.new_page()
    screen.page.goto(address)
    screen.expect_link("live")


def test_a_players_settings_outlive_the_tab_and_hold_for_commands(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Ilan")
    phone.expect_link("live")
    expect(phone.page.locator("#audiences")).to_be_hidden()
    phone.tab("dice")
    phone.send_to("To the GM", "#roll-for")
    reopen(phone)
    phone.tab("journal")
    expect(phone.page.locator("#audiences span:visible")).to_have_text("Dice and checks: To the GM")
    phone.say("/r 2d6")
    expect(gm.entries("roll")).to_contain_class("secret")
    phone.say("/wgm I am the traitor")
    expect(phone.page.locator("#notice")).to_contain_text("is not a command")
    expect(phone.page.locator("#message")).to_have_value("/wgm I am the traitor")
    phone.page.fill("#message", "")
    phone.send_to("To the GM")
    reopen(phone)
    phone.say("I am the traitor")
    expect(gm.entries("say")).to_contain_text("Ilan writes to the GM")


def test_the_gms_recipient_outlives_the_tab_and_the_player(browser, game):
    gm = game.gm
    join(browser, game.link, "Ilan")
    gm.send_to("Ilan")
    seat = gm.page.input_value("#say-to :checked")
    gm.page.locator("#request > summary").click()
    gm.page.locator("#request-more > summary").click()
    gm.page.select_option("#request [name=audience]", "blind")
    act(gm, "remove_player", player=seat)
    reopen(gm)
    shown = gm.page.locator("#audiences span:visible")
    expect(shown).to_have_text(["Messages: Ilan", "Rolls you ask for: The GM alone"])
    gm.say("You smell smoke")
    expect(gm.page.locator("#notice")).to_contain_text("not at the table any more")
    expect(gm.entries("say")).to_have_count(0)
