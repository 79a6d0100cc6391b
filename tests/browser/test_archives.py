"""A GM exports from the table, deletes, imports, and a player comes back on a phone."""

from playwright.sync_api import expect

from tests.browser.screens import invitation_of, join


def test_a_campaign_leaves_and_comes_back(browser, server, game, tmp_path):
    gm, file = game.gm, tmp_path / "saved.zip"
    phone = join(browser, game.link, "Maëlle")
    phone.expect_link("live")
    gm.say("The tide is rising")
    expect(phone.latest).to_contain_text("The tide is rising")
    gm.tab("table")
    with gm.page.expect_download() as download:
        gm.page.get_by_role("link", name="Export the campaign").click()
    download.value.save_as(file)

    gm.page.goto(server.url)
    gm.tap("Delete")
    expect(gm.page.locator("#deleted")).to_contain_text("in 30 days")
    expect(phone.page.locator("h1")).to_have_text("You have no seat at this table")

    gm.page.get_by_text("Import a campaign").click()
    gm.page.set_input_files("#archive", file)
    gm.button("Import", gm.page.locator("#import-campaign")).click()
    gm.page.get_by_role("link", name="Demo · Imported on").click()
    gm.expect_link("live")
    phone = join(browser, invitation_of(gm), "Maëlle")
    gm.tap("Same player, new device")
    expect(phone.feed).to_contain_text("The tide is rising")
