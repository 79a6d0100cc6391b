"""A player aims a spell on the map, and one card sums it up."""

from playwright.sync_api import expect

from tests.browser.boards import Hands, act
from tests.browser.screens import join
from tests.browser.test_board_rules import open_map
from tests.browser.usability import expect_usable


def test_a_cone_is_aimed_from_a_phone_and_summed_up_in_one_card(game, browser):
    gm = game.gm
    laid, mouse = open_map(gm)
    for name, x in (("Noé", 150), ("Prowler 1", 250), ("Prowler 3", 350), ("Prowler 2", 850)):
        act(gm, "place_tokens", map=laid, creatures=mouse.creature(name), x=x, y=250)
    phone = join(browser, game.link, "Noé")
    row = phone.page.locator(".usables .power", has_text="Lullaby")
    spell = {"item": row.get_attribute("id").removeprefix("use-"), "status": ""}
    act(gm, "edit_item", **spell, harm="4", saving="agi", difficulty=40, area="cone")
    expect(row).to_contain_text("4 · AGI DC")

    phone.tap("Cast", row)
    expect_usable(phone, within="#popup")
    phone.tap("Aim on the map")
    Hands(phone.page).tap((450, 250))
    card = phone.page.locator(".aiming")
    expect(card.locator("[data-inside]")).to_have_text("Prowler 1")
    phone.tap("Cast", card)
    expect(card).to_have_count(0)

    expect(gm.feed.locator(".tally [data-who]")).to_contain_text(["Prowler 3", "Prowler 1"])
    expect(gm.feed.locator(".tally [data-who]").first).to_contain_text("12 → 8")
    expect(phone.feed.locator(".tally [data-who]")).to_have_count(1)
    assert "Prowler 3" not in phone.received
