"""On a slow link, the first key or tap is not lost to code that has yet to arrive."""

from playwright.sync_api import expect

from tests.browser import silence
from tests.browser.screens import BETWEEN_TAPS_MS, LAPTOP, Screen, join
from tests.cast import picture


def hold_back(screen, files="**/static/**"):
    """Returns the requests, each of which waits for its `continue_()`."""
    held = []
    screen.page.route(files, lambda route: held.append(route))
    return held


def test_the_first_keys_on_a_page_wait_for_no_download(browser, game):
    for screen, tab in ((join(browser, game.link, "Ilan"), "play"), (game.gm, "combat")):
        screen.expect_link("live")
        screen.page.reload()
        screen.expect_link("live")
        hold_back(screen)
        screen.page.keyboard.press("Tab")
        expect(screen.button("Skip to the open tab")).to_be_in_viewport(ratio=0.9)
        screen.page.keyboard.press("Enter")
        expect(screen.page.locator(f"[data-pane={tab}]")).to_be_focused()


def test_the_gms_page_goes_live_with_its_tools(game):
    gm = game.gm
    for name in ("table/fields", "library/library", "library/importer"):
        held = hold_back(gm, f"**/js/{name}.*")
        gm.page.reload(wait_until="commit")
        expect(gm.feed).to_be_attached()
        gm.page.wait_for_timeout(BETWEEN_TAPS_MS)
        assert gm.page.locator("body").get_attribute("data-link") != "live", name
        for route in held:
            route.continue_()
        gm.page.unroute_all()
        gm.expect_link("live")


def test_a_dialog_opens_once_it_works_or_says_that_it_cannot(browser, game):
    gm, phone = game.gm, join(browser, game.link, "Ilan")
    phone.expect_link("live")
    held = hold_back(phone, "**/js/people/pad.*")
    phone.tab("journal")
    with phone.page.expect_request("**/js/people/pad.*"):
        phone.tap("Draw")
    expect(phone.page.locator("#popup")).to_be_hidden()
    held[0].continue_()
    expect(phone.page.locator(".pen")).to_have_attribute("transform", "translate(120,120)")

    phone.page.reload()
    phone.expect_link("live")
    phone.page.route("**/js/people/pad.*", lambda route: route.abort())
    silence.begin(gm, phone)
    phone.tap("Draw", phone.page.locator("#quiet"))
    expect(phone.page.locator("#notice")).to_contain_text("This tool could not be loaded")
    expect(phone.page.locator("#popup")).to_be_hidden()


def test_writing_in_a_silence_waits_for_no_download(browser, game):
    phone = join(browser, game.link, "Ilan")
    phone.expect_link("live")
    hold_back(phone)
    silence.begin(game.gm, phone)
    write, message = phone.button("Write"), phone.page.locator("#quiet-message")
    write.tap()
    expect(message).to_be_focused()
    expect(write).to_have_attribute("aria-expanded", "true")
    write.tap()
    expect(message).to_be_hidden()


def test_a_message_sent_or_begun_before_the_code_arrives_is_not_lost(game):
    gm = game.gm
    for early in (lambda: gm.say("Quick off the mark"), lambda: gm.page.fill("#message", "3d6")):
        held = hold_back(gm, "**/js/table/joined.*")
        gm.page.reload(wait_until="commit")
        early()
        held[0].continue_()
        gm.page.unroute_all()
        gm.expect_link("live")
        expect(gm.entries("say")).to_contain_text("Quick off the mark")
    assert "?" not in gm.page.url
    gm.page.reload()
    expect(gm.page.locator("#message")).to_have_value("3d6")


def test_a_tab_tapped_before_the_code_arrives_opens_when_it_has(browser, game):
    phone = join(browser, game.link, "Ilan")
    held = hold_back(phone, "**/js/table/joined.*")
    phone.page.reload(wait_until="commit")
    phone.tab("party")
    held[0].continue_()
    expect(phone.page.locator("body")).to_have_attribute("data-shown", "party")


def test_a_map_dropped_before_its_tab_is_ready_is_taken(game):
    gm = game.gm
    held = hold_back(gm, "**/part/new-map")
    with gm.page.expect_request("**/part/new-map"):
        gm.tab("board")
    dropped = gm.page.evaluate_handle(
        """(bytes) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([new Uint8Array(bytes)], "Early crypt.png"));
          return transfer;
        }""",
        list(picture((200, 100))),
    )
    gm.page.dispatch_event("[data-pane=board]", "drop", {"dataTransfer": dropped})
    held[0].continue_()
    expect(gm.page.locator("#map-list")).to_contain_text("Early crypt")


def test_a_recap_asked_for_before_the_code_arrives_is_dated_in_local_time(browser, game, signed_in):
    gm = Screen(browser, LAPTOP, "en", storage_state=signed_in, timezone_id="Asia/Tokyo")
    hold_back(gm, "**/js/table/table.*")
    gm.page.goto(game.gm.page.url.partition("#")[0] + "?tab=table", wait_until="commit")
    recap = gm.page.locator("#between-games [action=recap] button")
    gm.page.locator("main").wait_for()
    with gm.context.expect_page() as opened:
        recap.dispatch_event("click")
    opened.value.wait_for_url("**/recap?zone=Asia%2FTokyo")
