"""What is typed or drawn survives a reload, a closed tab and an outage, and lands in order."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE, Screen, join
from tests.cast import picture

NOTES = "textarea[name=notes]"
ACTIONS = "**/act/*"


@pytest.fixture
def phone(browser, game):
    phone = join(browser, game.far_link, "Ilan")
    phone.expect_link("live")
    return phone


def block_actions(screen):
    screen.context.route(ACTIONS, lambda route: route.abort())


def reload(screen):
    screen.page.reload()
    screen.expect_link("live")


def reopen(screen):
    """In a new tab, with the server back."""
    url = screen.page.url
    screen.page.close()
    screen.context.unroute_all()
    screen.page = screen.context.new_page()
    screen.page.on("pageerror", lambda error: Screen.faults.append(str(error)))
    screen.page.goto(url)
    screen.expect_link("live")


def expect_said(screen, *words):
    expect(screen.entries("say").locator(".said")).to_have_text(words[::-1])


def test_a_long_outage_loses_nothing_and_keeps_the_order(game, phone):
    page = phone.page
    page.clock.install()
    reload(phone)
    game.proxy.down = True
    for count, word in enumerate(["one", "two", "three"], start=1):
        phone.tab("sheet")
        for text in (f"Clue {count}", f"Clue {count}, the key"):
            page.fill(NOTES, text)
            page.clock.fast_forward(2000)
        phone.tab("journal")
        phone.say(word)
        page.clock.fast_forward(100_000)
    expect(page.locator("#unsent .toast")).to_have_count(1)
    expect(page.locator("#unsent span")).to_have_text(
        ["Notes", "one", "Notes", "two", "Notes", "three"]
    )
    page.locator("#unsent li", has_text="two").get_by_role("button", name="Discard").click()
    game.proxy.mend()
    expect(page.locator("#unsent")).to_be_empty()
    expect(page.locator("#notice")).to_be_empty()
    expect_said(game.gm, "one", "three")
    game.gm.open_sheet("Ilan")
    expect(game.gm.page.locator(NOTES)).to_have_value("Clue 3, the key")
    expect(page.locator("#message")).to_have_value("two")


def test_what_waits_survives_a_closed_tab(game, phone):
    block_actions(phone)
    phone.tab("journal")
    phone.say("one")
    phone.say("two")
    phone.page.fill("#message", "half a thou")
    phone.tab("sheet")
    portrait = {"name": "me.png", "mimeType": "image/png", "buffer": picture()}
    phone.page.set_input_files("[name=picture]", portrait)
    expect(phone.page.locator("#unsent")).to_contain_text("Choose a portrait")
    phone.page.fill(NOTES, "The key is under the stone")
    reload(phone)
    expect(phone.page.locator(NOTES)).to_have_value("The key is under the stone")
    phone.page.fill(NOTES, "The key is under the third stone")
    reopen(phone)
    game.gm.open_sheet("Ilan")
    expect(game.gm.page.locator(NOTES)).to_have_value("The key is under the third stone")
    expect(game.gm.page.locator(".sheet-head [src^=portrait]")).to_be_visible()
    expect_said(game.gm, "one", "two")
    expect(phone.page.locator("#message")).to_have_value("half a thou")
    expect(phone.page.locator("#notice")).to_be_empty()


def test_refused_notes_are_kept_until_their_writer_chooses(game, phone):
    phone.tab("sheet")
    game.gm.open_sheet("Ilan")
    for mine, choice, kept in (("A", "Replace them", "A"), ("B", "Discard my text", "GM on B")):
        block_actions(phone)
        phone.page.fill(NOTES, mine)
        with game.gm.page.expect_response("**/act/edit_sheet"):
            game.gm.page.fill(NOTES, f"GM on {mine}")
            game.gm.page.locator(NOTES).blur()
        reopen(phone)
        expect(phone.button("Discard my text")).to_be_visible()
        reload(phone)
        expect(phone.page.locator("#notice")).to_contain_text(f"They now read: GM on {mine}")
        expect(phone.page.locator(NOTES)).to_have_value(mine)
        phone.button(choice).click()
        expect(game.gm.page.locator(NOTES)).to_have_value(kept)
        reload(phone)
        expect(phone.page.locator(NOTES)).to_have_value(kept)


def test_a_sketch_and_real_dice_survive_a_reload(game, phone):
    page = phone.page
    phone.tab("journal")
    phone.button("Draw").click()
    for key in (" ", "ArrowRight", "ArrowDown"):
        page.press(".pad", key)
    drawn = page.get_attribute(".pad path", "d")
    reload(phone)
    phone.button("Draw").click()
    expect(page.locator(".pad path")).to_have_attribute("d", drawn)
    phone.button("Send", page.locator("#sketch")).click()
    expect(game.gm.entries("sketch")).to_have_count(1)
    reload(phone)
    phone.button("Draw").click()
    expect(page.locator(".pad path")).to_have_attribute("d", "")
    page.keyboard.press("Escape")

    page.check("#real-dice")
    phone.tab("dice")
    phone.roll("2d6 + 1d8 + 100")
    phone.enter_faces(3)
    reload(phone)
    phone.enter_faces(4)
    expect(page.locator("[data-wanted]")).to_have_text("1d8")
    reopen(phone)
    phone.enter_faces(8)
    expect(game.gm.entries("roll").locator(".result")).to_have_text(["115"])
    phone.roll("1d6")
    phone.button("Cancel", phone.page.locator("#keypad")).click()
    phone.tab("journal")
    phone.say("No roll")
    expect(game.gm.latest).to_contain_text("No roll")
    assert not phone.page.evaluate("Object.keys(localStorage).some(k => k.startsWith('outbox'))")


def test_the_gms_forms_come_back_each_for_its_own_subject(game):
    gm, page = game.gm, game.gm.page
    gm.open_sheet("Ilan")
    gm.unfold("Add an item or a spell")
    item = page.locator("#gm-sheet [data-action=add_item]")
    item.locator("[name=name]").fill("Rope of Ilan")
    kind = item.locator("[name=kind]").select_option(index=2)[0]
    gm.open_sheet("Maëlle")
    expect(item.locator("[name=name]")).to_have_value("")
    reload(gm)
    gm.open_sheet("Ilan")
    expect(item.locator("[name=name]")).to_have_value("Rope of Ilan")
    expect(item.locator("[name=kind]")).to_have_value(kind)
    gm.button("Add", item).click()
    expect(page.locator("#gm-sheet summary", has_text="Rope of Ilan")).to_have_count(1)
    reload(gm)
    expect(item.locator("[name=name]")).to_have_value("")


def test_a_draft_is_its_seats_alone(browser, game):
    gm = game.gm
    gm.page.fill("#message", "Ilan is the traitor")
    player = Screen(browser, PHONE, "en", storage_state=gm.context.storage_state())
    player.page.goto(game.link)
    player.page.get_by_role("button", name="Ilan").tap()
    player.expect_link("live")
    assert "traitor" in player.page.evaluate("JSON.stringify(localStorage)")
    expect(player.page.locator("#message")).to_have_value("")


def test_what_the_first_release_left_in_the_outbox_is_sent(game):
    gm = game.gm
    seat = gm.page.get_attribute("body", "data-seat")
    for key, text, at in (("9", "first", 1_000), ("1", "second", 2_000)):
        job = {"key": key, "action": "say", "fields": [["text", text]], "label": text, "at": at}
        stored = [f"outbox:{seat}:{key}", json.dumps(job)]
        gm.page.evaluate("stored => localStorage.setItem(...stored)", stored)
    reload(gm)
    expect_said(gm, "first", "second")


def test_an_error_page_holds_back_what_follows(game, phone):
    phone.page.route(ACTIONS, lambda route: route.fulfill(status=404, body="No tunnel"))
    phone.tab("journal")
    phone.say("one")
    expect(phone.page.locator("#notice")).to_contain_text("HTTP 404")
    phone.page.unroute_all()
    phone.say("two")
    expect_said(game.gm, "one", "two")


def test_an_action_that_always_fails_can_be_discarded(game, phone):
    def fail_on_one(route):
        if "text=one" in route.request.post_data:
            route.fulfill(status=500, body="Server error")
        else:
            route.continue_()

    phone.page.route(ACTIONS, fail_on_one)
    phone.tab("journal")
    notice = phone.page.locator("#notice")
    phone.say("one")
    expect(notice).to_contain_text("HTTP 500")
    phone.say("two")
    expect(notice).to_contain_text("one · The server could not take this action")
    notice.get_by_role("button", name="Discard", exact=True).click()
    expect_said(game.gm, "two")
    expect(phone.page.locator("#message")).to_have_value("one")
    expect(notice).to_be_empty()


def test_no_field_is_small_enough_to_zoom_an_iphone(browser, game, signed_in):
    gm = Screen(browser, PHONE, "en", storage_state=signed_in)
    gm.page.goto(game.gm.page.url)
    sizes = gm.page.locator("input, select, textarea").evaluate_all(
        "fields => fields.map(field => parseFloat(getComputedStyle(field).fontSize))"
    )
    assert min(sizes) >= 16


def test_away_from_the_table_a_name_is_kept_and_a_password_never(game, server):
    page = game.gm.page
    page.goto(server.url)
    page.fill("[name=name]", "The salt road")
    page.reload()
    expect(page.locator("[name=name]")).to_have_value("The salt road")
    page.get_by_role("link", name="Password").click()
    page.locator("[type=password]").first.fill("embers until dawn")
    assert "embers" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
