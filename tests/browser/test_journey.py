"""A day on the road and a night with each event: a GM, a French phone and an English one."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import join
from tests.browser.silence import reveal
from tests.browser.usability import expect_usable


@pytest.fixture
def seats(browser, game):
    phones = join(browser, game.link, "Maëlle", "fr"), join(browser, game.link, "Ilan")
    for phone in phones:
        phone.expect_link("live")
    return game.gm, *phones


def test_a_day_astray_in_the_marsh_then_camp_and_dawn(seats):
    gm, maelle, ilan = seats
    gm.tab("travel")
    expect(gm.page.locator("#trials")).to_contain_text(re.compile(r"Orientation.*\d%", re.DOTALL))
    expect(ilan.page.locator("#journey")).to_have_count(0)
    gm.page.check("#real-dice")
    gm.tap("Walk a day · 18 km")  # Half of 36 km, in a swamp.
    gm.enter_faces(1, 1)
    for _ in range(4):
        gm.enter_faces(9, 9)
    expect(gm.page.locator("#lost")).to_contain_text("covered 18 km. In truth it is 9 km")
    gm.page.uncheck("#real-dice")
    expect(maelle.page.locator("#journey")).to_contain_text("18 km")
    expect(ilan.page.locator("#clock")).to_have_text("Day 1 · 16:00")
    expect_usable(gm, maelle)

    gm.tap("To the camp ›")
    gm.page.locator("#make-camp").get_by_label("Place").fill("Heron’s <Rock>")
    gm.page.keyboard.press("Enter")
    expect(maelle.page.locator("#night h2")).to_have_text("Heron’s <Rock>")
    maelle.page.locator("#watches-play button").nth(1).tap()
    expect(ilan.page.locator("#watches-play button").nth(1)).to_contain_text("Maëlle")
    expect(gm.page.locator("#stocks")).to_contain_text("(10 rations)")
    expect_usable(gm, maelle)
    gm.page.select_option("#night-script", "quiet")
    gm.tap("Call the night")
    gm.tap("Rest until dawn")
    expect(maelle.page.locator(".morning")).to_contain_text("tour de garde n° 2")
    expect(ilan.page.locator(".morning")).to_contain_text("You got some sleep.")
    expect(ilan.page.locator("#clock")).to_have_text("Day 2 · 06:00")
    expect_usable(ilan)
    for phone in (maelle, ilan):
        assert not re.search(r"\b9\s?km|Astray|Fausse route|true_marker|truth", phone.received)

    gm.page.locator(".undo-last").click()
    expect(ilan.page.locator("#clock")).to_contain_text("Day 1 · 20:00")


def test_a_skip_stops_at_a_burn_that_only_its_victim_feels(seats):
    gm, maelle, ilan = seats
    gm.tab("hazards")
    form = gm.unfold("Expose to a source")
    form.get_by_label("Ilan").check()
    form.get_by_label("Source").select_option("reactor_room")
    gm.tap("Expose in secret")
    gm.page.click("#clock")
    gm.page.get_by_label("Duration").fill("3")
    gm.page.keyboard.press("Enter")
    expect(ilan.page.locator("#whispers")).to_contain_text("Your skin reddens")
    expect(maelle.page.locator("#clock")).to_contain_text("10 h 00")
    expect(gm.page.locator(".dose [name=dose]")).to_have_value("1.0")
    expect(gm.button("Go on · 1 h")).to_be_in_viewport(ratio=1)
    expect_usable(gm)
    gm.tap("Go on · 1 h")
    expect(gm.page.locator(".dose [name=dose]")).to_have_value("1.5")
    assert "peau rougit" not in maelle.received
    assert not re.search("reactor|adiation|Dose", ilan.received)


def test_the_crabs_trample_those_who_find_no_way_out(seats):
    gm, maelle, ilan = seats
    ilan.tab("sheet")
    reveal(gm, "hermit_crabs")
    expect(maelle.page.locator("#night")).to_contain_text("Le sol bat sous vos couchages")
    expect(ilan.page.locator("#night")).to_be_visible()
    gm.tap("Offer the ways out")
    expect(maelle.page.locator("#ways")).to_be_visible()
    expect_usable(gm, maelle)
    ilan.page.check("#real-dice")
    ilan.tap(re.compile("^Strike camp"))
    ilan.enter_faces(1, 1, 1)  # Three dice: dim light.
    expect(maelle.page.locator("#tries")).to_contain_text("✕ Ilan · Lever le camp")
    expect(ilan.page.locator("#ways")).to_have_count(0)
    gm.tap("Crushed supplies")
    expect(gm.page.locator("#stocks")).to_contain_text("(5 rations)")  # Half of 14 − 4.
    gm.tap("Close and retire it")
    expect(gm.page.locator("#table-hermit_crabs")).to_contain_text("Put back")
    assert "trampled" not in ilan.received


def test_the_hive_leaves_its_victim_a_private_memory(seats):
    gm, maelle, ilan = seats
    reveal(gm, "anemone_hive")
    gm.tap("Maëlle", within=gm.unfold("Draw again, or choose"))
    expect(maelle.page.locator(".victim")).to_contain_text("C’est vous")
    expect(ilan.page.locator(".victim")).to_have_text("It is Maëlle.")
    gm.tap("Offer the ways out")
    expect(ilan.page.locator("#ways")).to_be_visible()
    expect(maelle.page.locator("#ways")).to_have_count(0)
    gm.tap("Implanted memory")
    expect(maelle.page.locator("#whispers")).to_contain_text("parmi mille sœurs")
    expect(ilan.page.locator("#ways")).to_have_count(0)
    assert not re.search("thousand sisters|Implanted", ilan.received)


def test_the_echo_echo_closes_in_on_noise_and_follows_the_decoy(seats):
    gm, maelle, ilan = seats
    reveal(gm, "echo_echo")
    expect(maelle.page.locator("#silence")).to_contain_text("Chuchotez. Pour de vrai.")
    expect(ilan.page.locator("body")).to_have_css("background-color", "rgb(0, 0, 0)")
    expect(maelle.button("Faire signe")).to_be_in_viewport(ratio=1)
    expect_usable(gm, maelle)
    maelle.tap("Faire signe")
    maelle.tap("Chut")
    expect(ilan.page.locator("#whispers .result")).to_have_text("Hush")

    nearness, row = ilan.page.locator(".nearness [aria-current]"), gm.page.locator("#noise form")
    for step in ("Close by", "In the camp"):
        gm.tap("Made noise", within=row.nth(1))
        expect(nearness).to_have_text(step)
    gm.page.check("#real-dice")
    gm.tap("Made noise", within=row.nth(1))
    gm.enter_faces(4, 3)  # 7 + 3 + 1 hits.
    gm.enter_faces(3, 4)
    expect(ilan.entries("attack")).to_contain_text("The echo-echo")
    gm.page.uncheck("#real-dice")
    gm.tap(re.compile("^Throw the decoy"))
    expect(nearness).to_have_text("Far off")
    expect(gm.page.locator("[data-action=use_decoy]")).to_have_count(0)
    gm.tap("It is evaded")
    expect(ilan.page.locator("#silence")).to_have_count(0)
    gm.tab("adventure")
    expect(gm.page.locator("#facts")).to_contain_text("shook off the echo-echo")
    assert "shook off" not in ilan.received
