"""A GM rehearses the demo's first fight and its route."""

from playwright.sync_api import expect

from tests.browser.usability import expect_usable


def test_a_rehearsal_sharpens_stops_takes_a_foe_away_and_ends_when_the_gm_leaves(game):
    gm, page = game.gm, game.gm.page
    gm.tab("adventure")
    page.locator(".to-next").click()
    page.locator(".to-rehearsal").click()
    card = page.locator("#button-card .rehearsal .card")
    runs = card.locator(".rehearsed")
    expect(card).to_contain_text("Prowler × 3")
    expect(runs).not_to_have_attribute("value", runs.get_attribute("value"))
    gm.button("One fewer, Prowler").click()
    expect(card).to_contain_text("With Prowler −1")
    gm.button("Apply").click()
    expect(card.locator(".bands")).to_have_text("Prowler × 2")
    expect(page.locator("#button-card [name=step]")).to_have_value("/fight 2 Prowler")
    gm.button("Stop", card).click()
    expect(gm.button("Go on", card)).to_be_visible()
    expect_usable(gm, within="#button-card")
    gm.button("Read one of these fights").click()
    expect(page.locator("#rehearsed-fight [data-kind=attack]").first).to_be_visible()
    page.keyboard.press("Escape")

    gm.tab("travel")
    gm.button("Rehearse the journey").click()
    route = page.locator("#rehearsal-route")
    expect(route).to_contain_text("Running out of water")
    with page.expect_request(lambda request: "stop=true" in (request.post_data or "")):
        gm.tab("combat")
    gm.tab("travel")
    expect(gm.button("Go on", route)).to_be_visible()
    expect_usable(gm, within="#rehearsal-route")
