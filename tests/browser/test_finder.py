"""Ctrl K as a combobox, and the box's preview on a link that fails."""

from playwright.sync_api import expect

from tests.browser.usability import passes_axe


def look_for(screen, words):
    screen.page.keyboard.press("Control+k")
    screen.page.keyboard.type(words)
    return screen.page.locator("#finder [aria-selected=true]")


def test_ctrl_k_opens_and_does_and_the_box_never_surprises(game):
    gm, page = game.gm, game.gm.page
    expect(look_for(gm, "MAELLE")).to_contain_text("Maëlle")
    passes_axe(page, "#finder")
    for key, option in (("ArrowDown", "found-2"), ("ArrowUp", "found-1")):
        page.keyboard.press(key)
        expect(page.locator("#finder-words")).to_have_attribute("aria-activedescendant", option)
    page.keyboard.press("Enter")
    expect(page.locator(".sheet-head")).to_contain_text("Maëlle")
    expect(look_for(gm, "make camp")).to_contain_text("Make camp")
    page.keyboard.press("Enter")
    expect(page.locator("#camp-scene")).to_be_visible()
    expect(page.locator("#undo")).to_contain_text("camp")

    page.fill("#message", "2d6")
    expect(page.locator("#reading")).to_contain_text("from 2 to 12")
    passes_axe(page, "#box")
    page.route("**/reading", lambda route: route.abort())
    gm.say("2d6 wolves draw near")
    expect(page.locator("#notice")).to_contain_text("a roll or a message")
    expect(page.locator("#message")).to_have_value("2d6 wolves draw near")
    page.check("#box [name=read_as][value=message]")
    page.press("#message", "Enter")
    expect(gm.latest).to_contain_text("The GM writes")
    expect(gm.entries("roll")).to_have_count(0)
