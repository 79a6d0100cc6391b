import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import browser, game, server, signed_in  # noqa: F401
from tests.browser.screens import join


def test_a_phone_searches_reads_and_comes_back(browser, game):  # noqa: F811
    phone = join(browser, game.link, "Ilan", "fr")
    phone.tab("party")
    phone.button("Règles").tap()
    popup = phone.page.locator("#popup")
    search = popup.get_by_role("searchbox")
    search.press_sequentially("percant")
    expect(popup.get_by_role("status")).to_have_text("1 page")
    expect(search).to_be_focused()
    phone.page.keyboard.press("Tab")
    phone.page.keyboard.press("Enter")
    expect(popup.locator("table")).to_contain_text("Ignore toute la RES")
    expect(popup.get_by_role("img", name="Arbitrage").first).to_be_visible()
    assert popup.evaluate("popup => popup.scrollWidth <= popup.clientWidth")
    assert Axe().run(phone.page, context="#popup").violations_count == 0
    phone.button("Résultats", popup).tap()
    expect(search).to_have_value("percant")
    search.fill("")
    expect(popup.get_by_role("button", name="Butin")).to_be_visible()


@pytest.mark.parametrize(("language", "rules"), [("en", "Rules"), ("fr", "Règles")])
def test_the_journeys_tables_fit_a_phone(browser, game, language, rules):  # noqa: F811
    phone = join(browser, game.link, "Ilan", language)
    phone.tab("party")
    phone.tap(rules)
    popup = phone.page.locator("#popup")
    for topic in ("travel", "survival", "supplies", "light", "hazards", "disease", "radiation"):
        popup.locator(f"[data-popup$='topic={topic}']").first.tap()
        page = popup.locator(f"[data-topic={topic}]")
        assert page.evaluate("page => page.scrollWidth <= page.clientWidth"), topic
        assert popup.evaluate("popup => popup.scrollWidth <= popup.clientWidth"), topic
        popup.locator("nav button").first.tap()
        expect(popup.get_by_role("searchbox")).to_be_visible()
