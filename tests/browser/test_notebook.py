from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, Screen, join
from tests.browser.usability import passes_axe
from tests.cast import picture


def test_a_handout_is_written_shown_edited_and_taken_back(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Maëlle")
    phone.expect_link("live")
    gm.tab("story")
    gm.tap("New note")
    gm.page.fill("#note-title", "The map")
    gm.page.fill("#note-text", "Go **north**")
    upload = {"name": "map.png", "mimeType": "image/png", "buffer": picture((2000, 1000))}
    gm.page.set_input_files(".note-editor [type=file]", upload)
    expect(gm.page.locator("[data-preview] img")).to_be_visible()
    passes_axe(gm.page)
    gm.page.reload()
    gm.tap("New note")
    expect(gm.page.locator("[data-preview] strong")).to_have_text("north")
    gm.tap("Save")
    assert "The map" not in phone.received

    gm.tap("Show to everyone")
    handout = phone.page.locator("#popup[open]")
    expect(handout).to_contain_text("Go north")
    passes_axe(phone.page)
    with phone.page.expect_popup() as enlarged:
        handout.locator("img").tap()
    expect(enlarged.value.locator("img")).to_have_js_property("naturalWidth", 2000)
    enlarged.value.close()

    gm.tap("Edit", gm.page.locator("#popup"))
    gm.page.fill("#note-text", "Go south")
    gm.tap("Save")
    expect(handout).to_contain_text("Go south")
    phone.page.reload()
    phone.tab("journal")
    phone.page.locator("#handouts button").tap()
    gm.tap("Take back")
    expect(handout).to_contain_text("no longer available")
    expect(phone.page.locator("#handouts")).to_have_count(0)


def test_two_tabs_in_one_note_lose_nothing_unawares(browser, game):
    first = game.gm
    second = Screen(browser, LAPTOP, "en", storage_state=first.context.storage_state())
    second.page.goto(first.page.url)
    for screen, text in ((first, "One"), (second, "Two")):
        screen.tab("story")
        screen.page.locator("#notes .pick").click()
        screen.tap("Edit", screen.page.locator("#popup"))
        screen.page.fill("#note-text", text)
    first.tap("Save")
    expect(first.page.locator("#note-prose")).to_have_text("One")
    second.tap("Save")
    expect(second.page.locator("#note-text")).to_have_value("Two")
    second.tap("Replace it with mine")
    expect(first.page.locator("#note-prose")).to_have_text("Two")


def test_the_records_open_from_the_story_tab(game):
    gm = game.gm
    gm.tab("story")
    with gm.page.expect_download() as download:
        gm.tap("CSV (Excel)")
    assert "Your escape pod has sunk" in Path(download.value.path()).read_text("utf-8-sig")
    with gm.page.expect_popup() as recap:
        gm.tap("Recap")
    expect(recap.value.locator("main")).to_contain_text("How the party stands")
    passes_axe(recap.value)
    with gm.page.expect_popup() as sheets:
        gm.page.get_by_role("link", name="Print sheets").click()
    sheets.value.wait_for_load_state()
    assert sheets.value.pdf(format="Letter").count(b"/Type /Page\n") == 4
