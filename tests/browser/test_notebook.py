from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screens import PHONE, Screen, join
from tests.browser.showing import does, passages_of
from tests.browser.usability import passes_axe

LETTER = "Come at dusk. " * 50 + "Burn this."


def test_a_clue_is_noticed_kept_shared_and_taken_back(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Maëlle")
    _title, letter, *rumours = passages_of(gm, f"# Inn\n\n{LETTER}" + "\n\nA rumour." * 10)
    phone.expect_link("live")
    phone.tab("sheet")
    maelle = gm.page.locator("[data-sheet]", has_text="Maëlle").first.get_attribute("data-sheet")
    does(gm, "show_block", creatures=maelle, **letter)
    card = phone.page.locator("#whispers .entry")
    expect(card).to_contain_text("Come at dusk.")
    card.locator("[data-popup]").tap()
    expect(phone.page.locator("#popup[open]")).to_contain_text("Burn this.")
    phone.page.keyboard.press("Escape")

    for rumour in rumours:
        does(gm, "show_block", everyone="true", **rumour)
    phone.tab("journal")
    phone.tab("notebook")
    clues = phone.page.locator(".clue")
    expect(clues).to_have_count(10)
    phone.tap("Next page")
    expect(clues).to_have_count(1)
    passes_axe(phone.page)
    phone.tap("Share")
    gm.tab("scene")
    expect(gm.page.locator("#stage")).to_contain_text("Shared by Maëlle")
    phone.tap("Read it all")
    gm.tap("Take back", gm.page.locator("#stage"))
    expect(phone.page.locator("#popup[open]")).to_contain_text("no longer available")
    expect(phone.page.locator("body")).not_to_contain_text("Come at dusk")


def test_a_note_survives_a_reload_and_its_edit_overwrites_nothing_unawares(browser, game):
    def edit(phone):
        phone.tap("Edit the note")
        return phone.page.locator("#popup textarea")

    first = join(browser, game.link, "Maëlle")
    first.tab("notebook")
    second = Screen(browser, PHONE, "en", storage_state=first.context.storage_state())
    second.page.goto(first.page.url)
    first.page.get_by_placeholder("Add a note…").fill("Zero")
    first.page.reload()
    expect(first.page.get_by_placeholder("Add a note…")).to_have_value("Zero")
    first.tap("Save")

    edit(second).fill("Two")
    edit(first).fill("One")
    first.tap("Save", first.page.locator("#popup"))
    second.page.reload()
    expect(second.page.locator(".typed")).to_have_text("One")
    expect(edit(second)).to_have_value("Two")
    second.tap("Save", second.page.locator("#popup"))
    second.tap("Replace it with mine")
    expect(first.page.locator(".typed")).to_have_text("Two")


def test_the_records_open_from_the_players_tab(game):
    gm = game.gm
    gm.tab("table")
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
