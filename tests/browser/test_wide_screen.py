"""One player's page, from a phone to a laptop."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, Screen
from tests.browser.showing import does
from tests.browser.usability import OVERFLOWING, expect_usable, expect_within_reach


def expect_side_by_side(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport()
    boxes = [page.locator(selector).bounding_box() for selector in selectors]
    assert all(a["x"] + a["width"] <= b["x"] + 1 for a, b in pairwise(boxes))
    assert not page.evaluate(OVERFLOWING)


def test_the_page_follows_its_width_and_the_game(browser, game):
    gm, player = game.gm, Screen(browser, LAPTOP, "en")
    page = player.page
    page.goto(game.link)
    page.get_by_role("button", name="Maëlle").click()
    player.expect_link("live")
    expect_side_by_side(page, "[data-pane=sheet]", "#stage", "#feed")
    expect(page.locator("#others-party")).to_be_in_viewport(ratio=1)
    player.tab("bag")
    expect(page.locator(".hand .item", has_text="Hatchet")).to_be_visible()
    expect(page.locator("#bag")).to_be_visible()
    player.tab("sheet")

    does(gm, "start_fight")
    for selector in ("#order", "#attack > .main"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    expect_usable(player)
    expect_within_reach(player)
    laid = does(gm, "add_map", columns=10, rows=10)[0]["map"]
    does(gm, "end_fight")
    does(gm, "show_map", map=laid)
    expect(page.locator("#board")).to_be_visible()
    player.tab("play")
    does(gm, "start_fight")
    expect_side_by_side(page, "[data-pane=sheet]", "#board", "#feed")
    player.tab("notebook")
    does(gm, "hide_map", map=laid)
    expect_side_by_side(page, "[data-pane=notebook]", "#stage", "#feed")

    player.tab("bag")
    page.set_viewport_size({"width": 820, "height": 1180})
    expect(page.locator("#stage")).to_be_hidden()
    expect_side_by_side(page, "[data-pane=sheet]", "#feed")

    page.set_viewport_size({"width": 360, "height": 700})
    expect(player.feed).to_be_hidden()
    player.tab("play")
    expect(page.locator("#attack > .main")).to_be_in_viewport(ratio=1)
    does(gm, "end_fight")
    for selector in ("#stage h2", "[data-pane=play] [name=ability][value=str]", "#attack > .main"):
        expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    assert page.locator("#stage .heavens").bounding_box()["height"] > 250
