"""A GM and two phones, one of them in French, play through a server restart."""

from playwright.sync_api import expect

from tests.browser.screens import join


def test_play_goes_on_through_a_restart(browser, server, game):
    gm = game.gm
    maelle = join(browser, game.link, "Maëlle", "fr")
    ilan = join(browser, game.link, "Ilan")
    expect(gm.page.locator("header")).to_contain_text("2 players online")

    ilan.tap("AGI +3")
    expect(gm.latest).to_contain_text("Ilan tests AGI")
    expect(maelle.latest).to_contain_text("Ilan teste AGI")

    # 7 + 6 + 3 STR + 1 hatchet − 2 RES = 15, so 5 damage.
    maelle.page.check("#real-dice")
    maelle.page.get_by_label("Prowler 2").check()
    expect(maelle.page.locator("#attack")).to_contain_text("72 % touche")
    maelle.tap("Attaquer")
    maelle.enter_faces(7, 6)
    maelle.enter_faces(5, 6)  # The effect dice fire no line.
    expect(maelle.page.locator("#flash")).to_contain_text("5 dégâts")
    prowler = gm.page.locator("#panel-enemies .card", has_text="Prowler 2")
    expect(prowler).to_contain_text("7 / 12")
    expect(ilan.latest).to_contain_text("Prowler 2: hurt")

    gm.open_sheet("Maëlle")
    gm.unfold("Give a status")
    gm.tap("Dazed")
    expect(maelle.page.locator("header")).to_contain_text("Étourdi")
    expect(maelle.page.locator("#attack")).to_contain_text("55 % touche")

    ilan.tab("dice")
    ilan.roll("1d20 # pickpocket", audience="gm")
    expect(gm.latest).to_contain_text("pickpocket")
    expect(ilan.latest).to_contain_text("pickpocket")

    ilan.tab("journal")
    ilan.page.fill("#message", "half a thought")
    server.kill()
    for screen in (gm, maelle, ilan):
        expect(screen.page.locator(".banner.offline")).to_be_visible()
    gm.say("Still there?")
    expect(gm.page.locator("#unsent")).to_contain_text("Not sent yet")
    server.start()
    for screen in (gm, maelle, ilan):
        screen.expect_link("live")
        expect(screen.feed.get_by_text("Still there?")).to_have_count(1)

    gm.tab("combat")
    gm.tap("Undo", within=gm.entries("attack"))
    expect(prowler).to_contain_text("12 / 12")
    expect(maelle.latest).to_contain_text("Annulé : Maëlle frappe Prowler 2")
    expect(ilan.entries("attack")).to_contain_class("undone")

    gm.tab("camp")
    gm.page.check("#real-dice")
    gm.tap("Call the night")
    gm.enter_faces(5)
    gm.enter_faces(6)
    expect(maelle.page.locator("#night")).to_contain_text("La nuit tombe")
    assert "écho" not in maelle.received
    gm.tap("Reveal to everyone")
    expect(maelle.page.get_by_text("Tout près, des dents claquent").first).to_be_visible()
    expect(ilan.page.get_by_text("teeth clack twice").locator("visible=true").first).to_be_visible()
    gm.page.uncheck("#real-dice")
    gm.tap("Close the event")
    gm.unfold("Step by step")
    gm.tap("Roll the rest")
    expect(ilan.latest).to_contain_text("The party rests")
    gm.tap("Bring the dawn")
    expect(maelle.page.locator("#night")).to_have_count(0)

    expect(ilan.page.locator("#message")).to_have_value("half a thought")
    maelle.page.reload()
    expect(maelle.latest).to_contain_text("Le jour se lève")
    assert "pickpocket" in ilan.received
    for secret in ("pickpocket", "Prowler 3", "chuchoter", "Hunts in threes"):
        assert secret not in maelle.received
