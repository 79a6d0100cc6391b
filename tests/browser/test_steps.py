"""The editor's menu writes a step around selected words, and a mistake shows where it stands."""

from playwright.sync_api import expect

from tests.browser.usability import expect_usable

SELECT = "(area, words) => area.setSelectionRange(area.value.indexOf(words), area.value.length)"


def test_the_menu_writes_a_button_that_plays(game):
    gm, page = game.gm, game.gm.page
    gm.tab("adventure")
    page.locator("[data-edit-scene]").click()
    text, menu = page.locator(".scene-editor textarea"), page.locator(".scene-editor .step-menu")
    text.fill("# The inn\n\n[[/tim 1 h]] Out come the neighbours")
    menu.locator(".step-mistake", has_text="Did you mean “/time”?").click()
    page.keyboard.type("[[/time 1 h]]")
    expect(menu.locator(".step-mistake")).to_have_count(0)

    text.evaluate(SELECT, "the neighbours")
    menu.locator("summary").click()
    gm.button("Start a fight", menu).click()
    menu.get_by_label("Count").fill("2")
    menu.get_by_label("Enemies", exact=True).fill("mud lurkr")
    page.keyboard.press("Enter")
    expect(menu.locator("[data-refusal]")).to_contain_text("Did you mean “Mud lurker”?")
    expect_usable(gm)
    menu.get_by_label("Enemies", exact=True).fill("Mud lurker")
    gm.button("Write it", menu).click()
    written = "[[/time 1 h]] Out come [[/fight 2 Mud lurker|the neighbours]]"
    expect(text).to_have_value(f"# The inn\n\n{written}")

    gm.tap("Save")
    page.locator(".script .phrase", has_text="the neighbours").click()
    expect(page.locator("#order")).to_contain_text("Mud lurker 2")
