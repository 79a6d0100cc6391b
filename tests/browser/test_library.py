"""A GM writes content in the editor, and it works on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.screens import join
from tests.browser.silence import reveal
from tests.browser.usability import expect_usable


def write(gm, kind, name):
    gm.tab("library")
    gm.page.click("#library-new summary")
    gm.button(kind, gm.page.locator("#library-new")).click()
    expect(field(gm, "name")).to_be_focused()
    gm.page.keyboard.type(name)


def field(gm, path):
    return gm.page.locator(f"[id='at-{path}']")


def add(gm, path):
    gm.page.click(f"[data-do='add {path}']")
    expect(field(gm, path).locator(":scope > .part")).not_to_have_count(0)


def save(gm):
    gm.button("Save").click()
    expect(gm.page.locator("#editor")).to_be_empty()


def test_a_status_a_weapon_that_inflicts_it_and_a_night_event(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Maëlle", "fr")
    write(gm, "Status", "Soaked")
    add(gm, "effects")
    field(gm, "effects.0.value").fill("-2")
    gm.page.get_by_role("radio", name="Droplet").check()
    gm.page.check("#both-languages")
    gm.page.get_by_label("Name (français)").fill("Trempé")
    expect(gm.page.locator("#entry-preview")).to_contain_text("−2")
    expect_usable(gm)
    save(gm)

    write(gm, "Item or weapon", "Water whip")
    field(gm, "kind").select_option("melee")
    gm.unfold("More options")
    field(gm, "status").select_option(label="Soaked")
    save(gm)
    row = gm.page.locator("#entry-items-water_whip")
    row.get_by_label("Who").select_option(label="Maëlle")
    gm.tap("Give", within=row)
    expect_usable(gm)

    phone.page.get_by_role("radio", name="Water whip").check()
    phone.page.check("#real-dice")
    phone.tap("Attaquer")
    phone.enter_faces(5, 6)
    expect(phone.feed).to_contain_text("Trempé")
    gm.tab("combat")
    gm.page.get_by_label("Attacker").select_option(label="Prowler 1")
    gm.page.get_by_role("radio", name="Ilan").check()
    expect(gm.page.locator("#attack")).to_contain_text(re.compile(r"−\s2\sSoaked"))

    write(gm, "Night event", "The cloudburst")
    field(gm, "aloud").fill("The sky splits open.")
    field(gm, "notes").fill("It is no natural rain.")
    add(gm, "ways")
    field(gm, "ways.0.name").fill("Hold the dome")
    field(gm, "ways.0.ability").select_option("str")
    add(gm, "outcomes")
    field(gm, "outcomes.0.name").fill("Drenched")
    field(gm, "outcomes.0.strikes").select_option("party")
    add(gm, "outcomes.0.effects")
    field(gm, "outcomes.0.effects.0.effect").select_option("status")
    field(gm, "outcomes.0.effects.0.status").select_option(label="Soaked")
    save(gm)
    reveal(gm, "the_cloudburst")
    expect(phone.page.locator("#night")).to_contain_text("The sky splits open.")
    gm.tap("Offer the ways out")
    phone.tap(re.compile("^Hold the dome"))
    phone.enter_faces(1, 1, 1)
    expect(gm.page.locator("#ways")).to_contain_text("✕ Maëlle · Hold the dome")
    gm.tap("Drenched")
    expect(phone.page.locator("header .chips")).to_contain_text("Trempé")
    icon = phone.page.locator("header .chips use").first
    expect(icon).to_have_attribute("href", re.compile("#drop$"))
    phone.page.wait_for_function("icon => icon.getBBox().width", arg=icon.element_handle())
    assert "natural rain" not in phone.received


def test_a_draft_outlives_updates_a_mistake_and_a_reload(game):
    gm = game.gm
    write(gm, "Creature", "Bog hound")
    field(gm, "hp").fill("many")
    gm.tap("+\u00a01\u00a0h")
    gm.button("Save").click()
    expect(field(gm, "hp")).to_be_focused()
    expect(gm.page.locator("#draft .error")).to_have_text("It must be a whole number.")
    gm.page.reload()
    expect(field(gm, "hp")).to_have_value("many")
    field(gm, "hp").fill("7")
    gm.page.keyboard.press("Enter")
    gm.page.fill("#library-search", "BÔG")
    gm.tap("Put in play", within=gm.page.locator("#entry-creatures-bog_hound"))
    gm.tab("combat")
    enemy = gm.page.locator(".card.secret:visible", has_text="Bog hound")
    expect(enemy.locator("progress")).to_have_attribute("max", "7")


def test_a_terrain_a_disease_and_a_radiation_source_play_like_the_built_in_ones(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Ilan", "fr")
    write(gm, "Terrain", "Glass flats")
    field(gm, "survival").fill("7")
    field(gm, "difficult").check()
    save(gm)
    write(gm, "Disease", "Shard fever")
    field(gm, "symptoms").fill("Your teeth ring like glass.")
    field(gm, "incubation_hours").fill("2")
    save(gm)
    write(gm, "Radiation source", "Cracked beacon")  # A level an hour, by default.
    save(gm)

    gm.tab("hazards")
    form = gm.unfold("A risk of contagion")
    form.get_by_label("Ilan").check()
    form.get_by_label("Disease").select_option(label="Shard fever")
    gm.tap("Infect with no test")
    form = gm.unfold("Expose to a source")
    form.get_by_label("Ilan").check()
    form.get_by_label("Source").select_option(label="Cracked beacon")
    gm.tap("Expose in secret")
    gm.tap("+\u00a01\u00a0h")
    expect(gm.page.locator(".dose [name=dose]")).to_have_value("1.0")
    expect(phone.page.locator("#whispers")).to_contain_text("peau rougit")
    gm.tap("End it", within=gm.page.locator("#radiation"))
    gm.tap("+\u00a01\u00a0h")
    expect(phone.page.locator("#whispers")).to_contain_text("Your teeth ring like glass.")
    expect_usable(gm, phone)

    gm.tab("travel")
    gm.tap("Clear the route")
    leg = gm.unfold("Add a leg")
    leg.get_by_label("Terrain").select_option(label="Glass flats")
    leg.get_by_label("Distance (km)").fill("40")
    gm.tap("Add", within=leg)
    expect(gm.page.locator("#trials")).to_contain_text(re.compile(r"7\sGlass flats"))
    gm.tap("Walk a day · 18 km")  # Half of 36 km.
    expect(phone.page.locator("#journey")).to_contain_text("18 km / 40 km")
    expect(phone.page.locator("#journey-legs")).to_contain_text("Glass flats")
    expect_usable(gm, phone)
    assert not re.search("Shard fever|Cracked beacon|shard_fever|cracked_beacon", phone.received)


def test_a_counter_and_a_damage_type_work_on_a_phone(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Maëlle", "fr")
    write(gm, "Counter", "Stress")
    field(gm, "most").fill("6")
    save(gm)
    phone.tap("Stress +1")
    phone.tap("Stress +1")
    expect(gm.page.locator(".side")).to_contain_text("Stress 2/6")

    write(gm, "Damage type", "Resonance")
    add(gm, "base.at_once")
    field(gm, "base.at_once.0.status").select_option(label="Dazed")
    save(gm)
    write(gm, "Item or weapon", "Tuning fork")
    field(gm, "kind").select_option("melee")
    add(gm, "damage_types")
    field(gm, "damage_types.0").select_option(label="Resonance")
    save(gm)
    row = gm.page.locator("#entry-items-tuning_fork")
    row.get_by_label("Who").select_option(label="Maëlle")
    gm.tap("Give", within=row)
    phone.page.get_by_role("radio", name="Tuning fork").check()
    phone.page.check("#real-dice")
    phone.tap("Attaquer")
    phone.enter_faces(5, 6, 1, 1)  # A hit, then effect dice that fire the base line.
    expect(phone.feed).to_contain_text("Resonance")
    expect(gm.entries("status_given")).to_contain_text("Dazed")
    expect_usable(gm, phone)
