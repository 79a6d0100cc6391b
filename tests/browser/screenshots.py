"""Retakes the manual's pictures: `python -m tests.browser.screenshots`."""

import io
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.screens import PHONE, Screen, invitation_of, join, launch, sign_up_gm
from tests.daphne_server import ROOT, Server

GAP = 16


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


def play(browser, server):
    gm = sign_up_gm(browser, server)
    gm.page.get_by_text("The Drowned Shores").click()
    link = invitation_of(gm)
    newcomer = Screen(browser, PHONE, "en")
    newcomer.page.goto(link)
    maelle, ilan = join(browser, link, "Maëlle"), join(browser, link, "Ilan")
    for phone, faces in ((ilan, (2, 3)), (maelle, (7, 6))):
        phone.page.check("#real-dice")
        phone.tap("Roll the attack")
        phone.enter_faces(*faces)
    gm.open_sheet("Ilan")
    gm.page.get_by_text("Give a status").click()
    gm.tap("Dazed")
    gm.tab("combat")
    gm.roll("2d10 + 2 # the third circles round", audience="gm")
    gm.page.locator("#formula").blur()
    playing = shot(maelle)
    save("table", shot(gm), playing)
    gm.tab("camp")
    gm.page.select_option("#night-script", "echo_echo")
    gm.tap("Call the night")
    gm.tap("Reveal to everyone")
    maelle.tab("sheet")
    save("phones", shot(newcomer), shot(maelle), shot(ilan))


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, options=["--demo"]) as server,
        sync_playwright() as playwright,
    ):
        play(launch(playwright), server)
