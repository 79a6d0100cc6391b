"""On the map, a drag is measured, an attack takes two taps, and a route is laid by tapping."""

from playwright.sync_api import expect

from tests.browser.boards import Hands, act, flick
from tests.browser.screens import join
from tests.browser.usability import expect_usable


def open_map(gm, **settings):
    laid = act(gm, "add_map", columns=10, rows=10)["entries"][0]["map"]
    act(gm, "edit_map", map=laid, **settings)
    act(gm, "show_map", map=laid)
    gm.tab("board")
    return laid, Hands(gm.page)


def test_a_player_walks_up_to_an_enemy_and_strikes_in_two_taps(game, browser):
    gm = game.gm
    laid, mouse = open_map(gm, light="dim")
    for name, x, y in (("Maëlle", 250, 250), ("Prowler 1", 650, 250), ("Prowler 2", 550, 850)):
        act(gm, "place_tokens", map=laid, creatures=mouse.creature(name), x=x, y=y)
    phone = join(browser, game.link, "Maëlle")
    phone.tab("board")
    hands, card = Hands(phone.page), phone.page.locator("[data-board-sheet] #attack")
    weapon = card.locator(".weapon:has(:checked)")

    hands.tap((650, 250))
    expect(card).to_contain_text("Dim light: disadvantage")
    expect(card.locator("[id^=target-]:visible")).to_have_text("Prowler 1 · 6 m")
    expect(weapon).to_contain_text("Sling")
    expect_usable(phone)

    hands.carry((250, 250), (550, 250))
    expect(phone.page.locator(".board-reading")).to_have_text("4.5 m")
    hands.lift()
    expect(weapon).to_contain_text("Hatchet")
    card.get_by_role("radio", name="Sling").tap()
    expect(card).to_contain_text("AGI")
    expect(weapon).to_contain_text("Sling")
    phone.tap("Roll the attack", card)
    expect(gm.entries("attack")).to_contain_text("Maëlle shoots at Prowler 1")
    expect(card).to_have_count(0)

    gm.page.mouse.click(*mouse.pixel((550, 850)))
    gm.page.mouse.click(*mouse.pixel((550, 250)))
    card = gm.page.locator("[data-board-sheet] #attack")
    expect(card.locator("[name=attacker] :checked")).to_have_text("Prowler 2")
    expect(card.locator("[id^=target-]:visible")).to_contain_text("Maëlle · 9 m")
    gm.tab("combat")
    expect(gm.page.locator("[data-pane=combat] #attack .odds")).to_be_visible()


def test_the_tap_after_a_flick_on_the_map_counts(game, browser):
    open_map(game.gm)
    phone = join(browser, game.link, "Maëlle")
    phone.tab("board")
    hands = Hands(phone.page)
    flick(phone.page, hands.pixel((150, 500)), hands.pixel((850, 500)))
    phone.page.locator("[data-tab=sheet]").tap()
    expect(phone.page.locator("body")).to_have_attribute("data-shown", "sheet")


def test_a_brief_tap_counts_on_a_phone_that_hears_of_its_end_late(game, browser):
    laid, mouse = open_map(game.gm)
    for name, x in (("Maëlle", 250), ("Prowler 1", 450)):
        act(game.gm, "place_tokens", map=laid, creatures=mouse.creature(name), x=x, y=250)
    phone = join(browser, game.link, "Maëlle")
    phone.tab("board")
    Hands(phone.page).tap((450, 250), meanwhile=lambda: phone.page.wait_for_timeout(700))
    expect(phone.page.locator("[data-board-sheet] #attack")).to_contain_text("Prowler 1")


def test_the_gm_lays_a_route_and_the_marker_follows_the_march(game):
    gm = game.gm
    act(gm, "clear_route")
    _laid, mouse = open_map(gm, grid="none", metres=10_000)
    mouse.unfold_tools()
    gm.button("Lay the journey’s route").click()
    for point in ((100, 100), (700, 100), (700, 400), (900, 600)):
        gm.page.mouse.click(*mouse.pixel(point))
    # The route has three points on the way to four, too: see the fourth before removing it.
    expect(gm.page.locator("#route-leg .main")).to_contain_text("Add a leg of 118")
    gm.button("Remove the last point").click()
    mouse.wait_for("board.state.route.points.length === 3")
    expect(gm.page.locator("#route-leg .main")).to_contain_text("Add a leg of 90")
    expect_usable(gm)
    gm.page.locator("#route-leg .main").click()
    mouse.wait_for("board.state.route.party")
    act(gm, "set_journey", position=45)
    mouse.wait_for("Math.abs(board.state.route.party[0] - 550) < 5")
