"""A round of the demo's ambush on each other core, on real dice."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import join
from tests.browser.test_fight import FIGHTERS, fighter
from tests.browser.usability import expect_usable


@pytest.mark.parametrize(
    ("core", "first", "second", "others", "blow", "left", "claws", "kept"),
    [
        # 2 and 3 are under STR 5: 6 damage − 2. The claws' 5 and 2 half reach 4: 5 halved − 1.
        ("2d6", [6, 6], [5, 5], [1, 2], [2, 3, 6], 8, [5, 2, 5], 16),
        # 10 + 3 + 1 reaches 10 + 2 + 2: 4 + 3. The claws' 10 + 2 + 1 reaches 10 + 2 + 1: 3 + 2.
        ("d20", [20], [15], [1], [10, 5, 6, 4], 5, [10, 5, 6, 3], 13),
    ],
)
def test_a_round(browser, game, core, first, second, others, blow, left, claws, kept):
    gm, maelle = game.gm, join(browser, game.link, "Maëlle", "fr")
    gm.tab("rules")
    gm.tap(core)
    gm.tap(f"Switch to {core}")
    gm.tab("combat")
    for screen in (gm, maelle):
        screen.page.check("#real-dice")
    gm.tap("Start")
    for _ in range(FIGHTERS):
        asking = gm.page.locator("#keypad[open] [data-asking]").inner_text()
        gm.enter_faces(*(first if "Maëlle" in asking else second if "r 1" in asking else others))

    expect(maelle.page.locator(".dock")).to_contain_text("À vous de jouer")
    maelle.tap("Attaquer")
    maelle.enter_faces(*blow)
    expect(fighter(gm, "Prowler 1")).to_contain_text(f"{left} / 12")
    maelle.tap("Fin du tour")
    expect(gm.page.locator("#attack")).to_contain_text("Claws")
    gm.tap("Roll the attack")
    gm.enter_faces(*claws)
    expect(maelle.page.locator("header .hp")).to_contain_text(f"{kept} / 18")
    expect_usable(gm, maelle)
