"""Six goblins take two taps, and a player goes on as a reaction."""

from playwright.sync_api import expect

from tests.browser.boards import act
from tests.browser.screens import join
from tests.browser.usability import passes_axe


def test_six_goblins_take_two_taps(browser, game):
    gm, ilan = game.gm, join(browser, game.link, "Ilan")
    act(gm, "set_options", grouped_turns="true")
    act(gm, "change_core", core="d20")
    act(gm, "add_enemy", name="Goblin", copies=6, hp_max=7)
    for name in ("Prowler 1", "Prowler 2"):
        prowler = gm.page.locator("[data-sheet]:visible", has_text=name).first
        act(gm, "remove_creature", creature=prowler.get_attribute("data-sheet"))
    waiting = gm.page.locator("[id^=enemy-] [data-sheet]", has_text="Goblin")
    expect(waiting).to_have_count(6)
    for each in waiting.evaluate_all("all => all.map((each) => each.dataset.sheet)"):
        act(gm, "show_enemy", creature=each, hidden="false")
    act(gm, "start_fight", faces=[2, 2, 2, 2, 20])
    expect(ilan.page.locator(".dock")).to_contain_text("Goblin × 6")
    card = gm.page.locator("#together")
    expect(card.locator(".lands")).to_have_count(6)
    passes_axe(gm.page, "#together")

    gm.tap("Throw the 6 attacks", card)
    expect(ilan.entries("attack")).to_have_count(6)
    expect(gm.entries("attack").first).to_contain_text("against AC")
    ilan.tap("Go on, as a reaction")
    expect(gm.latest).to_contain_text("as a reaction")
    gm.tap("Next turn", card)
    expect(card).to_have_count(0)
    expect(ilan.page.locator(".dock")).not_to_contain_text("Goblin")
