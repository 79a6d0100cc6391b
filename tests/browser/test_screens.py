import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, Screen, join
from tests.cast import picture


@pytest.mark.quick
def test_updates_never_wipe_what_is_being_typed(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Maëlle")
    phone.tab("sheet")
    draft = phone.unfold("Add an item").get_by_label("Name")
    draft.fill("Half a ro")
    notes = phone.page.get_by_label("Notes")
    notes.press_sequentially("We owe ")
    gm.open_sheet("Maëlle")
    expect(gm.page.get_by_label("Notes", exact=True)).to_have_value("We owe")
    gm.page.locator("#gm-sheet").get_by_role("spinbutton", name="STR").fill("5")
    gm.page.keyboard.press("Tab")
    expect(phone.page.get_by_label("STR", exact=True)).to_have_value("5")
    phone.page.keyboard.type("the crabs")
    expect(notes).to_have_value("We owe the crabs")
    expect(draft).to_have_value("Half a ro")
    expect(gm.page.get_by_label("Notes", exact=True)).to_have_value("We owe the crabs")


def test_a_refusal_says_why_and_keeps_what_was_typed(browser, game):
    phone = join(browser, game.link, "Maëlle", "fr")
    phone.tab("sheet")
    phone.page.get_by_label("FOR", exact=True).fill("9")
    phone.page.keyboard.press("Enter")
    expect(phone.page.locator("#notice")).to_contain_text("de −2 à +5")
    game.gm.open_sheet("Maëlle")
    game.gm.tap("Lose")
    expect(phone.page.locator("header .hp")).to_contain_text("17")
    expect(phone.page.get_by_label("FOR", exact=True)).to_have_value("9")
    game.gm.page.locator("#gm-sheet").get_by_role("spinbutton", name="STR").fill("4")
    game.gm.page.keyboard.press("Enter")
    expect(phone.page.get_by_label("FOR", exact=True)).to_have_value("4")
    phone.tab("journal")
    phone.say("a" * 4001)
    expect(phone.page.locator("#notice")).to_contain_text("4000")
    expect(phone.page.locator("#message")).to_have_value("a" * 4001)


def test_a_double_tap_is_one_action_even_when_the_button_changes(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Ilan")
    phone.expect_link("live")
    phone.button("STR +1").first.dblclick()
    expect(gm.entries("check")).to_have_count(1)
    gm.tab("camp")
    gm.page.select_option("#night-script", "quiet")
    gm.button("Call the night").dblclick()
    expect(gm.button("Rest until dawn")).to_be_visible()
    gm.say("done")
    expect(gm.latest).to_contain_text("done")
    expect(gm.entries("check", "nightfall", "rest")).to_have_count(2)


def test_sheet_gear_and_portrait(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Maëlle")
    phone.tab("sheet")
    phone.page.get_by_text("Padded jacket").click()
    phone.page.get_by_label("Equipped").uncheck()
    expect(phone.page.locator(".stats")).to_contain_text("RES0")
    gm.page.get_by_label("Edits").check()
    gm.tap("Undo", within=gm.page.locator("#found"))
    expect(phone.page.get_by_label("Equipped")).to_be_checked()
    upload = {"name": "me.png", "mimeType": "image/png", "buffer": picture()}
    phone.page.set_input_files("[name=picture]", upload)
    expect(gm.page.locator("#panel-party img").first).to_have_js_property("naturalWidth", 224)


def test_an_enemy_is_made_revealed_and_attacks(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Ilan")
    form = gm.page.locator("#add-enemy")
    form.get_by_label("Name").fill("Eel")
    for key in ("Tab", "7", "Tab", "1", "Tab", "4", "Enter"):
        gm.page.keyboard.press(key)
    expect(form.get_by_label("Name")).to_have_value("")
    gm.tap("Reveal", within=gm.page.locator(".card", has_text="Eel"))
    gm.page.get_by_label("Attacker").select_option(label="Eel")
    gm.page.get_by_role("radio", name="Ilan").check()
    gm.page.check("#real-dice")
    gm.tap("Roll the attack")
    gm.enter_faces(5, 4)
    expect(phone.page.locator("header .hp")).to_contain_text("12 / 15")


def test_the_box_builds_a_formula_and_shows_its_odds(browser, game):
    phone = join(browser, game.link, "Ilan")
    phone.tab("dice")
    for key in ("d6", "+1", "d6", "+1"):
        phone.button(key).click()
    expect(phone.page.locator("#reading")).to_contain_text("2d6 + 2 · from 4 to 14 · mean 9")
    phone.page.check("#roll-for [value=blind]")
    phone.tap("Send")
    expect(phone.page.locator("#notice")).to_contain_text("Only the GM sees it")
    expect(game.gm.latest).to_contain_text("Ilan rolls 2d6 + 2")
    expect(phone.entries("roll")).to_have_count(0)


def test_a_new_phone_asks_and_the_gm_watches_reseats_and_removes(browser, game):
    gm, old = game.gm, join(browser, game.link, "Ilan")
    old.expect_link("live")
    new = join(browser, game.link, "Ilan")
    expect(new.page.get_by_text("Waiting for the GM")).to_be_visible()
    gm.tap("Same player, new device")
    new.expect_link("live")
    expect(old.page.get_by_text("You have no seat at this table")).to_be_visible()

    gm.tab("table")
    with gm.context.expect_page() as opened:
        gm.page.get_by_text("See their screen").click()
    gm.page.locator("#panel-players").get_by_label("Noé").select_option(label="Ilan")
    new.tap("Noé", within=new.page.locator("header"))
    expect(opened.value.locator("header .me")).to_contain_text("Noé")

    gm.send_to("Ilan, Noé")
    gm.page.on("dialog", lambda dialog: dialog.accept())
    gm.tap("Remove", within=gm.page.locator("#panel-players"))
    expect(new.page.get_by_text("You have no seat at this table")).to_be_visible()
    gm.say("Meant for Ilan alone")
    expect(gm.page.locator("#notice")).to_contain_text("not at the table any more")


def test_joining_by_code_and_changing_language(browser, server, game):
    game.gm.tap("Invite")
    phone = Screen(browser, PHONE, "en")
    phone.page.goto(server.url)
    phone.page.get_by_label("Table code").fill(game.gm.page.locator(".code").inner_text().lower())
    phone.page.keyboard.press("Enter")
    phone.tap("Français")
    phone.page.get_by_role("link", name="Créer mon personnage").click()
    phone.page.get_by_label("Nom", exact=True).fill("Aël")
    phone.tap("Passer")
    phone.tap(re.compile("^FOR"))
    expect(phone.latest).to_contain_text("Aël teste FOR")


def test_two_people_in_the_same_notes_lose_nothing_unawares(browser, game):
    gm, phone = game.gm, join(browser, game.far_link, "Ilan")
    phone.expect_link("live")
    phone.tab("sheet")
    game.proxy.down = True
    phone.page.get_by_label("Notes").fill("Mine")
    gm.open_sheet("Ilan")
    gm_notes = gm.page.get_by_label("Notes", exact=True)
    with gm.page.expect_response("**/act/edit_sheet"):
        gm_notes.fill("The GM’s")
    game.proxy.mend()
    expect(phone.page.locator("#notice")).to_contain_text("They now read: The GM’s")
    expect(phone.page.get_by_label("Notes")).to_have_value("Mine")
    phone.tap("Replace them")
    expect(gm_notes).to_have_value("Mine")
    phone.page.get_by_label("Notes").fill("Mine, and more")
    expect(gm_notes).to_have_value("Mine, and more")


def test_a_secret_audience_holds_across_tabs_and_reloads(browser, game):
    phone = join(browser, game.link, "Ilan")
    phone.tab("dice")
    phone.send_to("To the GM", "#roll-for")
    phone.page.reload()
    phone.tab("sheet")
    phone.tap("STR +1")
    expect(game.gm.entries("check")).to_contain_class("secret")


def test_a_private_message_waits_to_be_read(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Ilan")
    phone.expect_link("live")
    phone.tab("sheet")
    gm.send_to("Ilan")
    gm.say("You smell smoke")
    gm.roll("d6")
    expect(phone.page.locator("#flash")).to_contain_text("The GM rolls")
    expect(phone.page.locator("#flash")).to_be_empty()
    phone.page.locator("#whispers").get_by_text("You smell smoke").click()
    expect(phone.page.locator("#whispers")).to_be_empty()


def test_a_removed_attacker_is_replaced_by_nobody(game):
    gm = game.gm
    gm.page.get_by_label("Attacker").select_option(label="Prowler 2")
    expect(gm.page.locator("#attack")).to_contain_text("Claws")
    gm.open_sheet("Prowler 2")
    gm.tap("Remove", within=gm.page.locator(".sheet-head"))
    gm.page.go_back()
    expect(gm.page.get_by_label("Attacker")).to_have_value("")
    gm.page.get_by_label("Attacker").select_option(label="Ilan")
    expect(gm.page.locator("#attack")).to_contain_text("Rivet gun")


def test_search_results_follow_the_journal(game):
    gm = game.gm
    gm.page.get_by_label("Search the journal").fill("eleve")
    expect(gm.page.locator("#found")).to_contain_text("Nothing here")
    gm.say("Un Élève")
    expect(gm.page.locator("#found")).to_contain_text("Un Élève")
