"""Long lists, closed tabs and followed fragments, as the GM's browser draws them."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import act
from tests.browser.screens import join


def id_of(gm, name):
    return (
        gm.page.locator("[data-sheet]")
        .get_by_text(name, exact=True)
        .first.get_attribute("data-sheet")
    )


def test_rows_come_on_demand_and_change_one_by_one_under_the_cursor(game):
    gm, page = game.gm, game.gm.page
    for _batch in range(3):
        act(gm, "add_enemy", name="Rat", hp_max=5, copies=20)
    enemies = page.locator("#panel-enemies .cover")
    expect(page.locator("#panel-enemies [data-more]")).to_have_text("and 28 others")
    page.locator("#panel-enemies .cover").last.evaluate("row => row.scrollIntoView()")
    expect(enemies).to_have_count(64)

    form = gm.unfold("Prepare an encounter")
    form.get_by_text("Rat 60", exact=True).first.click()
    form.locator("[name=name]").fill("The nest")
    act(gm, "remove_creature", creature=id_of(gm, "Rat 2"))
    act(gm, "copy_enemy", creature=id_of(gm, "Prowler 1"), copies=1)
    rats = [f"Rat {number}" for number in range(1, 61) if number != 2]
    expect(enemies).to_have_text([*(f"Prowler {n}" for n in (1, 2, 3, 4)), "Hollow", *rats])
    expect(form.locator("[name=name]")).to_be_focused()
    expect(form.locator("label:has(:checked)")).to_have_text("Rat 60")

    page.reload()
    expect(form.locator("[name=name]")).to_have_value("The nest")
    expect(form.locator("label:has(:checked)")).to_have_text("Rat 60")

    trap = gm.unfold("Spring a trap")
    for name in ("Prowler 1", "Prowler 2"):
        trap.get_by_text(name).click()
    act(gm, "adjust_hp", creature=id_of(gm, "Prowler 1"), amount=0, way="set")
    expect(trap.locator("[id^=trapped-]:has(:checked)")).to_have_text(["Prowler 2"])


@pytest.mark.parametrize("link", ["live", "polling"])
def test_open_tabs_and_fragments_follow_the_game_with_no_second_request(game, browser, link):
    gm, page = game.gm, game.gm.page
    noe, prowler = id_of(gm, "Noé"), id_of(gm, "Prowler 1")
    if link == "polling":
        page.route_web_socket("**/live*", lambda socket: socket.close())
    page.goto(page.url.partition("#")[0] + f"#sheet/{noe}")
    page.reload()
    gm.expect_link(link)
    phone = join(browser, game.link, "Maëlle", "fr")
    target = phone.page.locator(f"#target-{prowler}")
    expect(target).to_have_text("Prowler 1")
    expect(page.locator(f"#hp-{noe} .hp b")).to_have_text("12")
    expect(page.locator("#panel-bag [data-unbuilt]")).to_have_count(1)

    asked = []
    for each in (page, phone.page):
        each.on("request", lambda request: "/part/" in request.url and asked.append(request.url))
    for creature in (noe, prowler):
        act(gm, "adjust_hp", creature=creature, amount=0, way="set")
    act(gm, "add_item", name="Brass lamp")
    expect(page.locator(f"#hp-{noe} .hp b")).to_have_text("0")
    expect(target).to_have_class("choice down")
    expect(phone.page.locator("[id^=target-]:has(:checked)")).to_have_text(["Prowler 2"])
    gm.tab("loot")
    expect(page.locator("#bag")).to_contain_text("Brass lamp")
    assert asked == []
