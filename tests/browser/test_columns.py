"""The GM's columns each keep their own tab, and take turns on a narrow screen."""

from playwright.sync_api import expect

from tests.browser.boards import act
from tests.browser.screens import join

SHOWN = "[data-pane]:visible"


def expect_shown(gm, *names):
    expect(gm.page.locator(SHOWN)).to_have_count(len(names))
    assert gm.page.locator(SHOWN).evaluate_all("all => all.map(it => it.dataset.pane)") == [*names]


def test_the_text_keeps_its_line_through_a_roll_a_fight_and_a_march(game):
    gm, text = game.gm, game.gm.page.locator("[data-pane=adventure]")
    gm.page.set_viewport_size({"width": 1280, "height": 560})
    gm.tab("adventure")
    expect(text.locator(".block").first).to_be_visible()
    text.evaluate("pane => pane.scrollTo(0, 120)")
    gm.roll("2d10")
    gm.button("Start a fight").click()
    expect(gm.page.locator("#next-turn")).to_be_visible()
    act(gm, "end_fight")
    gm.tab("travel")
    gm.page.click("#march")
    expect(gm.entries("march")).to_have_count(1)
    expect_shown(gm, "adventure", "travel", "journal")
    expect(text).to_have_js_property("scrollTop", 120)

    gm.open_sheet("Ilan")
    gm.page.go_back()
    expect_shown(gm, "adventure", "travel", "journal")
    expect(text).to_have_js_property("scrollTop", 120)
    gm.tab("tables")
    gm.page.reload()
    gm.expect_link("live")
    expect_shown(gm, "tables", "travel", "journal")
    expect(gm.page.locator("#panel-camp [data-unbuilt]")).to_have_count(1)

    gm.page.set_viewport_size({"width": 820, "height": 1180})
    expect_shown(gm, "tables", "journal")
    gm.page.set_viewport_size({"width": 390, "height": 800})
    expect_shown(gm, "tables")
    gm.tab("journal")
    expect_shown(gm, "journal")


def test_a_phone_fetches_only_the_emblems_that_it_shows_and_changes_its_own(browser, game):
    phone = join(browser, game.link, "Ilan")
    phone.expect_link("live")
    expect(phone.page.locator("header .face")).to_have_js_property("naturalWidth", 712)
    fetched = "() => performance.getEntriesByType('resource').some(it => /fangs/.test(it.name))"
    assert not phone.page.evaluate(fetched)  # The prowlers', which only Party shows.
    phone.tab("party")
    phone.page.locator("#others-enemies").scroll_into_view_if_needed()
    phone.page.wait_for_function(fetched)
    phone.tab("sheet")
    phone.button("Choose an emblem").tap()
    phone.button("Dwarf").tap()
    expect(game.gm.page.locator(".member [src$='dwarf-face.svg']")).to_be_visible()
