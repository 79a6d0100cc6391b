"""Every screen, in both themes, at every size and with large text."""

from playwright.sync_api import expect

from tests.browser.boards import act
from tests.browser.screens import PHONE, Screen, join
from tests.browser.silence import begin
from tests.browser.test_fight import fighter, start_the_ambush
from tests.browser.usability import expect_usable, expect_within_reach

TABLETS = [(1180, 820), (820, 1180)]
ZOOMED = [(720, 430), (320, 640)]  # A laptop at 200 %, and the narrowest that WCAG asks for.
UNFOLD = """() => document.querySelectorAll(".pane:not([hidden]) details:not(.menu)")
  .forEach((each) => (each.open = true))"""
BRIGHTEST_GROUND = """() => Math.max(...[...document.querySelectorAll("body, header, main .card")]
  .flatMap((each) => getComputedStyle(each).backgroundColor.match(/\\d+/g).slice(0, 3)))"""


def resize(screen, width, height):
    screen.page.set_viewport_size({"width": width, "height": height})


def each_tab(screen):
    """Yields what to check: the whole page once, then only what each tab brings."""
    for number, tab in enumerate(screen.page.locator("[data-tab]:visible").all()):
        tab.click()
        screen.expect_built()
        screen.page.evaluate(UNFOLD)
        name = tab.get_attribute("data-tab")
        yield f"[data-pane~={name}], .held:has([data-pane={name}]) .foot" if number else "html"


def by_touch(browser, gm, language):
    screen = Screen(browser, PHONE, language, storage_state=gm.context.storage_state())
    screen.page.goto(gm.page.url)
    screen.expect_link("live")
    return screen


def in_mid_fight(gm):
    """Maëlle has two statuses, and a roll is asked of her."""
    maelle = gm.page.locator("#panel-party .cover", has_text="Maëlle").get_attribute("data-sheet")
    act(gm, "start_fight")
    for status in ("dazed", "prone"):
        act(gm, "give_status", creature=maelle, status=status)
    act(gm, "request_roll", creatures=maelle, test="str", audience="all")
    expect(gm.page.locator(".alerts .card")).to_be_visible()


def test_every_tab_passes_axe(browser, game):
    phone = join(browser, game.link, "Maëlle", "fr")
    phone.tap("Attaquer")
    in_mid_fight(game.gm)
    game.gm.open_sheet("Maëlle")
    for screen in (game.gm, phone):
        for part in each_tab(screen):
            expect_usable(screen, within=part)


def test_nothing_is_lost_on_a_tablet_in_a_zoom_or_with_large_text(browser, game):
    phone = join(browser, game.link, "Maëlle", "fr")
    phone.expect_link("live")
    in_mid_fight(game.gm)
    expect_within_reach(game.gm)
    gm = by_touch(browser, game.gm, "fr")
    game.gm.context.close()
    for size in TABLETS:
        resize(gm, *size)
        expect_within_reach(gm)
    expect_usable(gm)
    gm.open_sheet("Maëlle")
    for size in ZOOMED:
        resize(gm, *size)
        for part in each_tab(gm):
            expect_within_reach(gm, part)
    expect_usable(gm)

    devtools = phone.context.new_cdp_session(phone.page)
    for width, text in ((320, 16), (390, 32)):
        resize(phone, width, 800)
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        expect(phone.page.locator("body")).to_have_css("font-size", f"{text}px")
        for part in each_tab(phone):
            expect_within_reach(phone, part)


def test_the_gm_attacks_and_undoes_on_a_tablet_or_a_phone_with_all_in_sight(browser, game):
    gm = by_touch(browser, game.gm, "en")
    resize(gm, *TABLETS[0])
    start_the_ambush(gm)
    prowler = fighter(gm, "Prowler 2")
    for size in (*TABLETS, (390, 800)):
        resize(gm, *size)
        gm.page.locator("#attack").get_by_role("radio", name="Prowler 2").check()
        gm.tap("Roll the attack")
        gm.enter_faces(7, 6, 5, 6)  # 7 + 6 + 3 STR + 1 hatchet − 2 RES = 15: 5 damage.
        expect(prowler).to_contain_text("7 / 12")
        for selector in ("#undo", "#tab-combat", "#next-turn", "#panel-party .hp"):
            expect(gm.page.locator(selector).first).to_be_in_viewport(ratio=0.9)
        expect(gm.page.locator("[data-kind=attack] .result:visible").first).to_be_in_viewport()
        gm.page.locator("#undo button").tap()
        expect(prowler).to_contain_text("12 / 12")


def test_an_empty_campaign_and_the_pages_around_the_table(browser, server, game):
    gm, table = by_touch(browser, game.gm, "fr"), game.gm.page.url.split("#")[0]
    resize(gm, 320, 640)
    act(gm, "lock_table", locked="true")
    stranger = Screen(browser, PHONE, "fr", color_scheme="light")
    resize(stranger, 320, 640)
    outside = [f"{server.url}/{path}" for path in ("", "sign-in", "nowhere", "join?code=ZZZZZZ")]
    inside = [f"{table}recap", f"{table}sheets", f"{server.url}/gms", f"{server.url}/password"]
    for screen, addresses in (
        (stranger, [*outside, server.gm_links[0], game.link]),
        (gm, [*inside, server.url]),
    ):
        for address in addresses:
            screen.page.goto(address)
            expect_usable(screen)
    gm.page.get_by_label("Nom de la campagne").fill("Les Terres brûlées")
    gm.page.keyboard.press("Enter")
    gm.expect_link("live")
    expect_usable(gm)
    for part in each_tab(gm):
        expect_within_reach(gm, part)


def test_a_phone_in_the_light_theme_goes_dark_for_a_silence(browser, game):
    phone = join(browser, game.link, "Ilan", color_scheme="light")
    phone.expect_link("live")
    assert phone.page.evaluate(BRIGHTEST_GROUND) > 230
    begin(game.gm, phone)
    for tab in ("play", "dice"):
        phone.tab(tab)
        assert phone.page.evaluate(BRIGHTEST_GROUND) < 60
    phone.tab("play")
    expect(phone.page.locator("#silence")).to_have_css("background-color", "rgb(10, 11, 15)")
    expect_usable(phone)


def test_new_dice_move_briefly_unless_asked_not_to(game):
    gm = game.gm
    gm.roll("2d10")
    die = gm.entries("roll").locator(".die").first
    expect(die).to_have_css("animation-name", "land")
    seconds = die.evaluate("die => parseFloat(getComputedStyle(die).animationDuration)")
    assert seconds <= 0.35
    gm.page.emulate_media(reduced_motion="reduce")
    expect(die).to_have_css("animation-name", "none")
    expect(gm.latest).to_have_css("animation-name", "none")
