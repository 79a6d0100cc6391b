"""A new campaign takes its kit from the adventure that is dropped in, and then changes it."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, Screen
from tests.browser.usability import passes_axe

VALBRUME = Path(__file__).parents[1] / "story/adventures/valbrume.md"


def test_from_an_adventure_to_a_saved_kit(browser, server, signed_in):
    gm = Screen(browser, LAPTOP, "en", storage_state=signed_in)
    page = gm.page
    page.goto(server.url)
    page.fill("[name=name]", "Valbrume")
    page.click("[name=start][value=import]")
    page.set_input_files("#adventure-files", VALBRUME)
    expect(page.locator("#kit-proposed")).to_be_checked()
    gm.tap("Import the adventure")
    gm.tab("rules")
    expect(page.locator("#kit h2")).to_contain_text("Fantasy")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save these rules as a kit").click()

    gm.tap("Change the kit")
    page.click("[data-popup='part/kit?kit=grim']")
    expect(page.locator("#popup")).to_contain_text("Survival and orientation: no → yes")
    passes_axe(page, "#popup")
    gm.tap("Play by this kit")
    expect(page.locator("#core h2")).to_contain_text("2d6")
    gm.tap("Change the kit")
    page.set_input_files("#kit-file", saved.value.path())
    gm.tap("Apply this file")
    expect(gm.latest).to_contain_text("The table now plays by the kit Valbrume, on d20")
    gm.context.close()
