"""Retakes the manual's pictures: `python -m tests.browser.screenshots [FOLDER]`."""

import io
import sys
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from config import translations
from tests.browser.boards import Hands, act
from tests.browser.ruin import ruin_file
from tests.browser.screens import LAPTOP, PHONE, Screen, invitation_of, join, launch, sign_up_gm
from tests.browser.silence import reveal
from tests.daphne_server import ROOT, Server

TABLET = {"viewport": {"width": 1180, "height": 820}, "is_mobile": True, "has_touch": True}
TV = {"viewport": {"width": 1280, "height": 720}}
GAP = 16
WIDEST = 1500
NOTICES_MS = 5000
# The face of both initiative dice. Everyone else rolls 1s.
INITIATIVE = {"Maëlle": 10, " 1": 9, " 3": 8, "Ilan": 6}
FIGHTERS = 7
PLACES = {
    "Maëlle": (5, 6),
    "Ilan": (3, 6),
    "Sacha": (2, 5),
    "Noé": (2, 7),
    "Prowler 1": (6, 6),
    "Prowler 2": (6, 3),
    "Prowler 3": (10, 3),
}


def side_by_side(shots):
    width = sum(each.width + GAP for each in shots) - GAP
    sheet, left = Image.new("RGBA", (width, max(each.height for each in shots))), 0
    for each in shots:
        sheet.paste(each, (left, (sheet.height - each.height) // 2))
        left += each.width + GAP
    return sheet


class Album:
    def __init__(self, folder):
        self.folder = folder

    def take(self, name, *screens, theme="dark"):
        for screen in screens:
            screen.page.emulate_media(color_scheme=theme)
            screen.page.mouse.move(0, 0)
            screen.page.evaluate("document.activeElement.blur()")
        screens[0].page.wait_for_timeout(NOTICES_MS)
        shots = [Image.open(io.BytesIO(screen.page.screenshot())) for screen in screens]
        sheet = side_by_side(shots)
        sheet.thumbnail((WIDEST, WIDEST), Image.Resampling.LANCZOS)
        sheet.save(self.folder / f"{name}.webp", quality=78, method=6)
        print(name, flush=True)


@cache
def label(english, language):
    if language == "en":
        return english
    catalog = translations.read_catalog(translations.catalog_path(ROOT, language), language)
    return catalog[english].string


@contextmanager
def demo(playwright, language):
    """The GM at the demo's table, on a server of its own."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, {"LANGUAGE": language}, options=["--demo"]) as server,
        launch(playwright) as browser,
    ):
        gm = sign_up_gm(browser, server, language)
        gm.page.get_by_text(label("The Drowned Shores", language)).click()
        yield browser, gm


def first_scene(browser, gm, language):
    """Two phones, which have been shown the first passage."""
    link = invitation_of(gm)
    phones = [join(browser, link, name, language) for name in ("Maëlle", "Ilan")]
    act(gm, "set_backdrop", place="marsh")
    gm.page.locator(".held .to-next").click()
    gm.page.locator(".held .read-aloud button").first.click()
    expect(gm.entries("shown")).to_have_count(1)
    return phones


def on_a_laptop(album, browser, phone):
    laptop = Screen(browser, LAPTOP, "en", storage_state=phone.context.storage_state())
    laptop.page.goto(phone.page.url)
    album.take("laptop", laptop)
    laptop.context.close()


def ambush(gm, maelle, language):
    """Two blows, with entered dice so that every take shows the same fight."""
    gm.tab("combat")
    gm.page.check("#real-dice")
    gm.tap(label("Start", language))
    for _ in range(FIGHTERS):
        asking = gm.page.locator("#keypad[open] [data-asking]").inner_text()
        face = next((face for name, face in INITIATIVE.items() if name in asking), 1)
        gm.enter_faces(face, face)
    maelle.page.check("#real-dice")
    maelle.tap(label("Roll the attack", language))
    maelle.enter_faces(7, 6, 5, 6)
    maelle.tap(label("End my turn", language))
    gm.page.get_by_role("radio", name="Ilan").check()
    gm.tap(label("Roll the attack", language))
    gm.enter_faces(8, 5, 1, 2)
    gm.page.uncheck("#real-dice")


def on_a_tablet(album, browser, gm):
    tablet = Screen(browser, TABLET, "en", storage_state=gm.context.storage_state())
    tablet.page.goto(gm.page.url)
    tablet.tab("combat")
    album.take("tablet", tablet)
    tablet.context.close()


def on_a_map(album, gm, phone):
    gm.tab("board")
    gm.page.check("#maps-open")
    gm.page.set_input_files("#map-file", ruin_file())
    expect(gm.page.locator("#board-name")).to_have_text("Pump house")
    hands = Hands(gm.page)
    gm.page.locator("#maps-toggle").click()
    ruin = hands.read("board.state.map.id")
    for name, (column, row) in PLACES.items():
        place = {"x": 100 * column + 50, "y": 100 * row + 50}
        act(gm, "place_tokens", map=ruin, creatures=hands.creature(name), **place)
    act(gm, "show_map", map=ruin)
    phone.tab("board")
    Hands(phone.page)
    album.take("board", gm, phone)
    phone.tab("play")
    return ruin, [hands.creature(name) for name in ("Prowler 1", "Prowler 2")]


def on_a_tv(album, browser, gm):
    gm.tab("table")
    gm.tap("Set up a screen")
    gm.tap("Make the link")
    tv = Screen(browser, TV, "en")
    tv.page.goto(gm.page.locator("#screen-address").inner_text())
    gm.page.keyboard.press("Escape")
    tv.expect_link("live")
    album.take("screen", tv)
    tv.context.close()


def leave_the_fight(gm, ruin, prowlers):
    act(gm, "end_fight")
    act(gm, "set_backdrop")
    act(gm, "hide_map", map=ruin)
    for prowler in prowlers:
        act(gm, "show_enemy", creature=prowler, hidden="true")


def on_the_road(album, gm, phone):
    gm.tab("travel")
    gm.page.click("#march")
    expect(gm.entries("march")).to_be_visible()
    album.take("journey", gm, phone, theme="light")


def at_night(album, browser, gm, maelle, ilan):
    newcomer = Screen(browser, PHONE, "en")
    newcomer.page.goto(invitation_of(gm))
    gm.tab("camp")
    gm.tap("Make camp")
    maelle.page.locator("#watches-play button").first.tap()
    maelle.tab("sheet")
    album.take("phones", newcomer, maelle, ilan)
    reveal(gm, "echo_echo")
    gm.tap("Made noise")
    album.take("night", gm, ilan)


def in_the_library(album, gm):
    gm.tab("library")
    gm.page.click("#shelf-night_events")
    gm.page.click("[data-key=hermit_crabs]")
    album.take("library", gm)


def take_all(album, playwright):
    with demo(playwright, "en") as (browser, gm):
        maelle, ilan = first_scene(browser, gm, "en")
        album.take("story", gm, ilan)
        on_a_laptop(album, browser, maelle)
        ambush(gm, maelle, "en")
        album.take("table", gm, ilan)
        on_a_tablet(album, browser, gm)
        ruin, prowlers = on_a_map(album, gm, ilan)
        on_a_tv(album, browser, gm)
        leave_the_fight(gm, ruin, prowlers)
        on_the_road(album, gm, ilan)
        at_night(album, browser, gm, maelle, ilan)
        in_the_library(album, gm)
    with demo(playwright, "fr") as (browser, gm):
        maelle, ilan = first_scene(browser, gm, "fr")
        ambush(gm, maelle, "fr")
        album.take("table.fr", gm, ilan)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        take_all(Album(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs/pictures"), playwright)
