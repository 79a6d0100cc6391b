"""What is ticked on the attack card follows the game, even after a finger has touched it."""

from playwright.sync_api import expect

from tests.browser.boards import Hands, act
from tests.browser.screens import join


def test_the_card_lets_go_of_the_fallen_and_of_a_templates_targets(game, browser):
    gm = game.gm
    laid = act(gm, "add_map", columns=10, rows=8)["entries"][0]["map"]
    act(gm, "show_map", map=laid)
    gm.tab("board")
    mouse = Hands(gm.page)
    ids = {name: mouse.creature(name) for name in ("Maëlle", "Prowler 1", "Prowler 2")}
    for creature, (x, y) in zip(ids.values(), ((150, 250), (250, 250), (350, 450)), strict=True):
        act(gm, "place_tokens", map=laid, creatures=creature, x=x, y=y)
    phone = join(browser, game.link, "Maëlle")
    phone.tab("board")
    thumb, card = Hands(phone.page), phone.page.locator("#attack")
    targets = card.locator("[id^=target-]:has(:checked)")

    area = act(gm, "place_area", map=laid, shape="circle", points="350,550 350,700")["entries"][0]
    thumb.wait_for("board.state.marks.marks.length")
    phone.page.touchscreen.tap(*thumb.pixel((250, 560)))
    expect(targets).to_contain_text(["Prowler 2"])
    act(gm, "place_tokens", map=laid, creatures=ids["Prowler 1"], x=450, y=550)
    expect(targets).to_have_count(2)
    act(gm, "erase_marks", marks=area["mark"])
    expect(phone.page.locator("[data-board-sheet] #attack")).to_have_count(0)
    phone.tab("play")
    expect(card.locator("[name=several]")).not_to_be_checked()
    expect(targets).to_contain_text(["Prowler 2"])

    for name in ("Prowler 1", "Prowler 2", "Prowler 1"):
        card.get_by_role("radio", name=name).tap()
    act(gm, "adjust_hp", creature=ids["Prowler 1"], amount=0, way="set")
    expect(targets).to_contain_text(["Prowler 2"])
