"""A late correction through its preview, then a bookmark gone back to and copied."""

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, join
from tests.browser.usability import passes_axe


def lose(gm, amount):
    gm.page.fill("[data-action=adjust_hp] [name=amount]", str(amount))
    gm.tap("Lose")


def test_a_late_correction_and_a_bookmark(browser, game):
    gm, ilan = game.gm, join(browser, game.link, "Ilan")
    popup, hp = gm.page.locator("#popup"), ilan.page.locator("header .hp")
    gm.tap("Bookmarks")
    popup.get_by_label("Name this moment").fill("The ford")
    gm.tap("Add", within=popup)
    gm.open_sheet("Ilan")
    lose(gm, 7)
    lose(gm, 4)
    expect(hp).to_contain_text("4 / 15")

    gm.tap("Correct", within=gm.entries("hp").last)
    popup.get_by_label("Hit points").fill("2")
    gm.tap("Play it again")
    expect(popup).to_contain_text("Ilan: 4 → 9 HP")
    expect(hp).to_contain_text("4 / 15")
    passes_axe(gm.page)
    gm.tap("Correct", within=popup)
    expect(hp).to_contain_text("9 / 15")
    expect(popup).not_to_be_visible()
    expect(ilan.latest.locator(".top")).to_contain_text("Corrected")

    # The journal was scrolled back to find the mistake. It follows again once the GM plays on.
    gm.page.set_viewport_size({"width": 1440, "height": 480})
    gm.feed.evaluate("feed => feed.scrollTop = -feed.scrollHeight")
    expect(gm.latest).not_to_be_in_viewport()
    gm.say("On we go")
    expect(gm.entries("say").first).to_be_in_viewport()
    gm.page.set_viewport_size(LAPTOP["viewport"])

    gm.tap("Bookmarks")
    gm.tap("Go back", within=popup)
    expect(hp).to_contain_text("15 / 15")
    gm.page.click("#undo button")
    expect(hp).to_contain_text("9 / 15")

    gm.tap("Bookmarks")
    popup.get_by_text("The ford").click()
    passes_axe(gm.page)
    gm.tap("Start a copy from here")
    expect(gm.page.locator("h1")).to_contain_text("· The ford")


def test_a_corrected_die_explodes_and_its_player_throws_the_next(browser, game):
    gm, ilan = game.gm, join(browser, game.link, "Ilan", "fr")
    ilan.page.check("#real-dice")
    ilan.tab("dice")
    ilan.roll("1d6!")
    ilan.enter_faces(3)
    gm.tap("Correct", within=gm.entries("roll").first)
    gm.page.fill("#popup [name=dice]", "6")
    gm.tap("Play it again with these dice")
    passes_axe(gm.page)
    gm.tap("Ask Ilan")
    ilan.tab("play")
    ilan.tap("Lancer", within=ilan.page.locator("[data-action=throw_owed_dice]"))
    ilan.enter_faces(4)
    waiting = gm.page.locator("[id^=owed-]")
    expect(waiting).to_contain_text("1d6 → 4")
    gm.tap("Correct", within=waiting)
    expect(ilan.latest).to_contain_text("10")
    expect(waiting).to_have_count(0)
