"""The GM picks a backdrop, then gives that place their own picture."""

import base64

from playwright.sync_api import expect

from tests.browser.screens import join
from tests.browser.usability import passes_axe
from tests.cast import PICTURE


def test_a_place_is_chosen_then_pictured(browser, game):
    gm, ilan = game.gm, join(browser, game.link, "Ilan", "fr")
    gm.tab("scene")
    gm.tap("Backdrop")
    expect(gm.button("Village")).to_be_visible()
    passes_axe(gm.page)
    gm.tap("Village")
    expect(ilan.page.locator(".at-village .land")).to_be_visible()

    gm.tap("Backdrop")
    picture = {"name": "Ford.png", "mimeType": "image/png", "buffer": base64.b64decode(PICTURE)}
    gm.page.locator("#popup [type=file]").set_input_files(picture)
    expect(gm.page.locator("#popup")).not_to_be_visible()
    expect(ilan.page.locator(".at-village img")).to_have_js_property("complete", True)
    expect(ilan.page.locator(".at-village img")).not_to_have_js_property("naturalWidth", 0)
