"""Pips, a short rest's hit die and a level, on a phone."""

from playwright.sync_api import expect

from tests.browser.boards import act
from tests.browser.screens import join
from tests.browser.usability import passes_axe


def test_a_player_spends_a_pip_rests_and_gains_a_level(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Maëlle")
    hit_points = gm.page.locator(".member", has_text="Maëlle").locator(".bare")
    maelle = hit_points.get_attribute("data-sheet")
    assert min(hit_points.bounding_box()[side] for side in ("width", "height")) >= 44
    act(gm, "add_resource", creature=maelle, name="Grit", most=3, die=8)
    phone.tab("sheet")
    phone.button("Grit 3/3 · Spend one").tap()
    expect(phone.button("Grit 2/3 · Restore one")).to_be_visible()

    act(gm, "adjust_hp", creature=maelle, amount=12, way="lose")
    phone.button("Short rest").tap()
    gm.page.locator("#rest-asked .main").click()
    phone.page.locator("#hit-dice .main").tap()
    expect(phone.button("Grit 1/3 · Spend one")).to_be_visible()

    act(gm, "give_level", creatures=maelle)
    phone.button("Go up to level 2").tap()
    phone.page.locator("#popup [name=hp]").fill("5")
    passes_axe(phone.page, "#popup")
    phone.page.locator("#popup .main").tap()
    expect(phone.page.locator("header .me")).to_contain_text("Scout 2")
    expect(phone.page.locator("header .me .hp")).to_contain_text("/ 23")
