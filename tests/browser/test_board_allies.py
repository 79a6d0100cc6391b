"""An ally is listed in a fold of the attack card, and the map hides that fold's title."""

from playwright.sync_api import expect

from tests.browser.boards import Hands, act
from tests.browser.screens import join
from tests.browser.test_board_rules import open_map


def test_the_maps_attack_card_names_a_targeted_ally(game, browser):
    laid, mouse = open_map(game.gm)
    for name, x, y in (("Maëlle", 250, 250), ("Prowler 1", 650, 250), ("Ilan", 450, 150)):
        act(game.gm, "place_tokens", map=laid, creatures=mouse.creature(name), x=x, y=y)
    phone = join(browser, game.link, "Maëlle")
    phone.tab("board")
    hands = Hands(phone.page)
    named = phone.page.locator("[data-board-sheet] [id^=target-]:visible")
    hands.tap((650, 250))
    expect(named).to_contain_text("Prowler 1")
    hands.tap((450, 150))
    expect(named).to_contain_text("Ilan")
