import re

from playwright.sync_api import expect

from tests.browser.screens import Screen, join
from tests.browser.showing import does, passages_of
from tests.browser.usability import passes_axe

TV = {"viewport": {"width": 1920, "height": 1080}}
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll('body *')]
  .filter((e) => e.checkVisibility() && [...e.childNodes].some((n) => n.data?.trim()))
  .map((e) => parseFloat(getComputedStyle(e).fontSize)))"""
FITS = "document.body.scrollHeight <= innerHeight && document.body.scrollWidth <= innerWidth"


def switched_on(browser, gm):
    gm.tab("table")
    gm.tap("Set up a screen")
    gm.tap("Make the link")
    tv = Screen(browser, TV, "fr")
    tv.page.clock.install()
    tv.page.goto(gm.page.locator("#screen-address").inner_text())
    passes_axe(gm.page)
    gm.page.keyboard.press("Escape")
    tv.expect_link("live")
    return tv


def expect_readable(tv):
    assert tv.page.evaluate(SMALLEST_TEXT) >= 28
    assert tv.page.evaluate(FITS)


def test_a_tv_follows_the_game_until_its_link_is_renewed(browser, game):
    gm, tv = game.gm, switched_on(browser, game.gm)
    expect(tv.page.locator("#clock")).to_contain_text("Jour 1")
    expect_readable(tv)
    passes_axe(tv.page)
    phone = join(browser, game.link, "Maëlle")
    phone.expect_link("live")
    expect(gm.page.locator("#panel-online")).to_contain_text("1 player online")

    tv.page.clock.pause_at(tv.page.evaluate("Date.now()") / 1000 + 2)
    gm.roll("d20 # Canary", "gm")
    expect(gm.latest).to_contain_text("Canary")
    gm.roll("3d1 + 4")
    large = tv.page.locator("#large-roll .result")
    expect(large).to_have_text("7")
    expect_readable(tv)
    tv.page.clock.run_for(6500)
    expect(large).to_have_count(0)
    expect(tv.page.locator("#rolls .result")).to_have_text("7")
    gm.roll("2d1")
    expect(large).to_have_text("2")
    gm.tap("Undo", gm.latest)
    expect(large).to_have_count(0)
    expect(tv.page.locator("#rolls .result")).to_have_text("7")
    tv.page.clock.resume()
    assert "Canary" not in tv.received

    tv.page.get_by_role("link", name="English").click()
    tv.expect_link("live")
    expect(tv.page.locator("#clock")).to_contain_text("Day 1")
    assert tv.context.cookies() == []

    gm.page.on("dialog", lambda dialog: dialog.accept())
    gm.tap("Link and QR code")
    gm.tap("Renew the link", gm.page.locator("#popup"))
    expect(tv.page.locator("h1")).to_have_text("This screen’s link does not work")
    expect(gm.page.locator("#screen-link")).not_to_have_value(tv.page.url)
    with gm.page.expect_popup() as window:
        gm.page.get_by_role("link", name="Open in a new window").click()
    expect(window.value.locator("#lineup")).to_contain_text("Maëlle")


def test_a_long_handout_turns_its_pages_then_gives_way_to_the_map(browser, game):
    gm = game.gm
    tv = switched_on(browser, gm)
    ilan = gm.page.locator("[data-sheet]", has_text="Ilan").first.get_attribute("data-sheet")
    laid = does(gm, "add_map", columns=10, rows=10)[0]["map"]
    does(gm, "place_tokens", map=laid, creatures=ilan, x=50, y=50)
    does(gm, "show_map", map=laid)
    canvas = tv.page.locator("#screen-map canvas").first
    expect(canvas).to_be_visible()

    text = "# The log\n\n" + "The tide rises.\n\n" * 10 + "**The end**" + " of it all." * 15
    does(gm, "show_block", what="handout", everyone="true", **passages_of(gm, text)[0])
    ending = tv.page.locator("#stage strong")
    expect(tv.page.locator(".folio")).to_have_text("1 / 2")
    expect(ending).not_to_be_in_viewport()
    expect(canvas).to_be_hidden()
    tv.page.clock.fast_forward(21_000)
    expect(ending).to_be_in_viewport()
    expect_readable(tv)

    tokens = tv.page.locator("#panel-data-tokens").inner_html()
    token = re.search(r"\bid&quot;:&quot;([\w-]{36})", tokens)
    does(gm, "move_token", token=token[1], x=250, y=50)
    expect(canvas).to_be_visible()
