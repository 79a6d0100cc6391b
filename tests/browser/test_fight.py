"""Fights as people play them: a GM, a French phone on real dice and an English one without."""

import re

from playwright.sync_api import expect

from tests.browser.boards import act
from tests.browser.screens import join

# With AGI added: Maëlle 22, Prowler 1 20, Prowler 3 18, Ilan 15, then the others.
INITIATIVE = {"Maëlle": 10, "Prowler 1": 9, "Prowler 3": 8, "Ilan": 6}
FIGHTERS = 7


def start_the_ambush(gm):
    gm.page.check("#real-dice")
    gm.tap("Start")
    for _ in range(FIGHTERS):
        asking = gm.page.locator("#keypad[open] [data-asking]").inner_text()
        face = next((face for name, face in INITIATIVE.items() if name in asking), 1)
        gm.enter_faces(face, face)


def fighter(gm, name):
    return gm.page.locator("#order .fighter", has_text=name)


def pass_to(gm, *names):
    for name in names:
        gm.tap("Next turn")
        expect(fighter(gm, name)).to_have_attribute("aria-current", "true")


def test_a_whole_fight(browser, server, game):
    gm, maelle, ilan = (
        game.gm,
        join(browser, game.link, "Maëlle", "fr"),
        join(browser, game.link, "Ilan"),
    )
    maelle.page.check("#real-dice")
    start_the_ambush(gm)
    expect(maelle.page.locator(".dock")).to_contain_text("À vous de jouer")
    ilan.tap("Roll the attack")
    expect(ilan.page.locator("#notice")).to_contain_text("It is not Ilan’s turn.")

    # 7 + 6 + 3 STR + 1 hatchet − 2 RES = 15.
    maelle.page.get_by_role("radio", name="Prowler 2").check()
    maelle.tap("Attaquer")
    maelle.enter_faces(7, 6)
    maelle.enter_faces(5, 6)
    expect(fighter(gm, "Prowler 2")).to_contain_text("7 / 12")
    maelle.tap("Fin du tour")

    # 7 + 6 + 2 STR + 1 claws = 16, and 1, 2 fire frost's + line. The GM meant Maëlle, RES 1.
    expect(gm.page.locator("#attack")).to_contain_text("Claws")
    gm.page.get_by_role("radio", name="Ilan").check()
    gm.tap("Roll the attack")
    gm.enter_faces(7, 6)
    gm.enter_faces(1, 2)
    expect(ilan.page.locator("header .hp")).to_contain_text("9 / 15")
    expect(ilan.page.locator(".dock")).to_contain_text("Save: AGI")
    gm.tap("Correct", within=gm.latest)
    gm.page.locator("#popup").get_by_label("Maëlle").check()
    gm.tap("Play it again with these dice")
    expect(maelle.page.locator("header .hp")).to_contain_text("13 / 18")
    expect(ilan.page.locator("header .hp")).to_contain_text("15 / 15")
    expect(ilan.page.locator(".dock")).not_to_contain_text("Save")

    server.kill()
    server.start()
    maelle.page.reload()
    maelle.tap(re.compile("^Lancer"), within=maelle.page.locator(".dock"))
    maelle.enter_faces(1, 2)
    expect(fighter(gm, "Maëlle")).to_contain_text("Immobilised · 3 turns")
    maelle.tap("Immobilisé · 3 tours")
    expect(maelle.page.locator("#popup")).to_contain_text("Immobilisé")
    maelle.page.keyboard.press("Escape")

    pass_to(gm, "Prowler 3", "Ilan")
    expect(ilan.page.locator(".dock")).to_contain_text("Your turn")
    ilan.tap("Roll the attack")
    expect(maelle.entries("attack").first).to_contain_text("Ilan tire sur Prowler 1")
    ilan.tap("End my turn")
    expect(fighter(gm, "Prowler 2")).to_have_attribute("aria-current", "true")
    pass_to(gm, "Noé", "Sacha", "Maëlle")

    # A double: (8 + 8 + 3 + 1 − 2 − 10) × 2 = 16.
    expect(maelle.page.locator(".dock")).to_contain_text("round 2")
    maelle.page.get_by_role("radio", name="Prowler 2").check()
    maelle.tap("Attaquer")
    maelle.enter_faces(8, 8)
    maelle.enter_faces(5, 6)
    expect(ilan.latest).to_contain_text("Critical: 16")
    expect(fighter(gm, "Prowler 2")).to_contain_text("0 / 12")
    gm.page.get_by_label("Reorder, or take someone out").check()
    gm.tap("Flees", within=fighter(gm, "Prowler 1"))
    gm.tap("End the fight")
    expect(maelle.page.locator("header")).not_to_contain_text("Immobilisé")

    gm.tab("loot")
    gm.tap("Show the players")
    maelle.tap("Lancer le dé de butin")
    maelle.enter_faces(3)
    ilan.tap("Take", within=ilan.page.locator(".find", has_text="Harpoon"))
    expect(maelle.page.locator(".find", has_text="Harpoon")).to_contain_text("Ilan")
    maelle.tap("Prendre", within=maelle.page.locator(".find", has_text="Medical kit"))
    expect(ilan.page.locator(".find", has_text="Medical kit")).to_contain_text("Maëlle")
    expect(ilan.button("Take")).to_be_disabled()
    maelle.tap(re.compile("^Maëlle"), within=maelle.unfold("Medical kit"))
    maelle.enter_faces(4)
    expect(maelle.page.locator("header .hp")).to_contain_text("17 / 18")
    gm.tap("Bag the rest")
    expect(ilan.page.locator(".find")).to_have_count(0)

    for secret in ("Prowler 3", "Hollow", "Ambush at the ford"):
        assert secret not in maelle.received + ilan.received


def test_a_request_shows_who_is_late(browser, game):
    gm, ilan = game.gm, join(browser, game.link, "Ilan")
    join(browser, game.link, "Maëlle").expect_link("live")
    request = gm.unfold("Ask for a roll")
    request.get_by_label("Sacha").uncheck()
    request.get_by_label("Noé").uncheck()
    gm.tap("Perception", within=request)
    ilan.tap(re.compile("^Roll"), within=ilan.page.locator(".dock"))
    expect(gm.latest).to_contain_text("Ilan tests Perception")
    late = gm.page.locator(".alerts")
    expect(late).to_contain_text("Maëlle")
    expect(late).not_to_contain_text("Ilan")
    gm.tap("Roll for them")
    expect(ilan.latest).to_contain_text("Maëlle tests Perception")


def test_a_secret_duel_reaches_one_phone(browser, game):
    gm, maelle, ilan = (
        game.gm,
        join(browser, game.link, "Maëlle", "fr"),
        join(browser, game.link, "Ilan"),
    )
    for screen in (gm, maelle):
        screen.page.check("#real-dice")
    gm.tap("Maëlle", within=gm.unfold("Psychic duel"))
    gm.enter_faces(9, 8)
    maelle.tap(re.compile("^Lancer"), within=maelle.page.locator(".dock"))
    maelle.enter_faces(2, 3)
    gm.tap("Confirm")
    gm.open_sheet("Maëlle")
    gm.page.get_by_label("Secret order for Maëlle").fill("Lead them to the pool")
    gm.page.keyboard.press("Enter")
    expect(maelle.page.locator("#whispers")).to_contain_text("Lead them to the pool")
    gm.say("All is calm")
    expect(ilan.latest).to_contain_text("All is calm")
    for secret in ("the pool", "harmed", "Psychic", "Hollow"):
        assert secret not in ilan.received


def poison_ilan_with_a_trap(gm):
    gm.page.check("#real-dice")
    trap = gm.unfold("Spring a trap")
    trap.get_by_label("Ilan").check()
    trap.get_by_label("Damage type").select_option(label="Poison")
    gm.tap("Spring it")
    gm.enter_faces(6, 5)
    gm.enter_faces(1, 1)


def test_a_trap_kills_only_when_the_gm_says_so(browser, game):
    gm, ilan = game.gm, join(browser, game.link, "Ilan")
    poison_ilan_with_a_trap(gm)
    gm.tap("Roll for them")
    gm.enter_faces(1, 2, 3)
    expect(gm.page.locator(".alerts")).to_contain_text("Your call")
    expect(ilan.page.locator("header .hp")).to_contain_text("12 / 15")
    gm.tap("Confirm")
    expect(ilan.page.locator("header")).to_contain_text("Dead")
    gm.tap("Undo", within=gm.entries("attack"))
    expect(ilan.page.locator("header .hp")).to_contain_text("15 / 15")


def test_the_undo_button_takes_back_a_late_save_without_its_trap(browser, game):
    gm, ilan = game.gm, join(browser, game.link, "Ilan")
    poison_ilan_with_a_trap(gm)
    expect(ilan.page.locator("header .hp")).to_contain_text("12 / 15")
    gm.open_sheet("Ilan")
    gm.page.fill("[data-action=adjust_hp] [name=amount]", "4")
    gm.tap("Lose")
    gm.page.keyboard.press("Escape")
    gm.tap("Roll for them")
    gm.enter_faces(1, 2, 3)
    expect(gm.page.locator(".alerts")).to_contain_text("Your call")

    gm.page.click("#undo button")

    expect(gm.button("Roll for them").first).to_be_visible()
    expect(ilan.page.locator("header .hp")).to_contain_text("8 / 15")


def test_modifiers_targets_and_cores_change_the_odds(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Maëlle")
    for name in ("Prowler 1", "Prowler 2"):  # Or a lucky blow would leave nobody to attack.
        enemy = gm.page.locator("[data-sheet]", has_text=name).first.get_attribute("data-sheet")
        act(gm, "edit_sheet", creature=enemy, hp_max=99)
    attack = phone.page.locator("#attack")
    statuses = gm.unfold("Give a status")
    statuses.get_by_role("radio", name="Maëlle").check()
    gm.tap("Dazed")
    expect(attack).to_contain_text("55% hit")  # 11 or more on 2d10.
    phone.unfold("Bonus and advantage").get_by_label("Dazed").check()
    expect(attack).to_contain_text("72% hit")  # 9 or more.
    attack.get_by_label("Several targets").check()
    attack.get_by_role("checkbox", name="Prowler 2").check()
    expect(attack.locator(".odds")).to_have_count(2)
    phone.tap("Roll the attack")
    expect(gm.entries("attack")).to_have_count(2)

    gm.tab("rules")
    gm.tap("d20")
    expect(gm.page.locator("#popup tr", has_text="Maëlle")).to_contain_text("3 → 16")
    gm.tap("Switch to d20")
    expect(phone.page.locator(".abilities:visible")).to_contain_text("DEX")
    expect(attack).to_contain_text("AC: ")
