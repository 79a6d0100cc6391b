"""Retakes the manual's pictures: `python -m tests.browser.screenshots`."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.boards import Hands, act
from tests.browser.ruin import ruin_file
from tests.browser.screens import PHONE, Screen, invitation_of, join, launch, sign_up_gm
from tests.browser.silence import reveal
from tests.browser.test_board import show
from tests.browser.test_fight import start_the_ambush
from tests.daphne_server import ROOT, Server

GAP = 16
PLACES = {
    "Maëlle": (5, 6),
    "Ilan": (3, 6),
    "Sacha": (2, 5),
    "Noé": (2, 7),
    "Prowler 1": (6, 6),
    "Prowler 2": (6, 3),
    "Prowler 3": (10, 3),
}


def shot(screen):
    screen.page.mouse.move(0, 0)
    screen.page.wait_for_timeout(5000)  # Until passing notices have gone.
    return Image.open(io.BytesIO(screen.page.screenshot()))


def save(name, *shots):
    width = sum(each.width + GAP for each in shots) - GAP
    sheet, left = Image.new("RGB", (width, max(each.height for each in shots)), "#05060a"), 0
    for each in shots:
        sheet.paste(each, (left, 0))
        left += each.width + GAP
    sheet.save(ROOT / "docs" / "pictures" / f"{name}.webp", quality=85)


def fight_on_a_map(gm, phone):
    gm.tab("board")
    gm.page.set_input_files("#map-file", ruin_file())
    hands = Hands(gm.page)
    gm.page.locator("#maps-toggle").click()
    ruin = hands.read("board.state.map.id")
    for name, (column, row) in PLACES.items():
        place = {"x": 100 * column + 50, "y": 100 * row + 50}
        act(gm, "place_tokens", map=ruin, creatures=hands.creature(name), **place)
    show(gm)
    phone.tab("board")
    save("board", shot(gm), shot(phone))
    gm.tab("combat")
    phone.tab("play")


def play(browser, server):
    gm = sign_up_gm(browser, server)
    gm.page.get_by_text("The Drowned Shores").click()
    link = invitation_of(gm)
    newcomer = Screen(browser, PHONE, "en")
    newcomer.page.goto(link)
    maelle, ilan = join(browser, link, "Maëlle"), join(browser, link, "Ilan")
    gm.tab("combat")
    start_the_ambush(gm)
    maelle.page.check("#real-dice")
    maelle.tap("Roll the attack")
    maelle.enter_faces(7, 6)
    maelle.enter_faces(5, 6)
    maelle.tap("End my turn")
    gm.page.get_by_role("radio", name="Ilan").check()
    gm.tap("Roll the attack")
    gm.enter_faces(8, 5)
    gm.enter_faces(1, 2)
    gm.page.uncheck("#real-dice")
    gm.page.locator("#real-dice").blur()
    save("table", shot(gm), shot(ilan))
    fight_on_a_map(gm, ilan)
    gm.tap("End the fight")
    gm.tab("travel")
    gm.page.click("#march")
    gm.tap("To the camp ›")
    gm.tap("Make camp")
    maelle.page.locator("#watches-play button").first.tap()
    maelle.tab("sheet")
    save("phones", shot(newcomer), shot(maelle), shot(ilan))
    reveal(gm, "echo_echo")
    gm.tap("Made noise")
    save("night", shot(gm), shot(ilan))
    gm.tab("library")
    gm.page.click("#shelf-night_events")
    gm.page.click("[data-key=hermit_crabs]")
    save("library", shot(gm))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, options=["--demo"]) as server,
        sync_playwright() as playwright,
    ):
        play(launch(playwright), server)
