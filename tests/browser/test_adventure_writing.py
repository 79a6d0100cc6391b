"""A GM starts a campaign from their own files, then edits it."""

import base64
import re

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, Screen
from tests.browser.usability import passes_axe
from tests.cast import picture

TEXT = "## The inn\n\nSix **ghouls** wait. DC 12 Perception.\n\n## The crypt\n\n![](https://a.example/b.png)\n"
DROP = """(zone, [name, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (it) => it.charCodeAt())], name));
  zone.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""


def drop(zone, name, data):
    zone.evaluate(DROP, [name, base64.b64encode(data).decode()])


def test_an_adventure_is_dropped_in_edited_and_updated(browser, server, signed_in):
    gm = Screen(browser, LAPTOP, "en", storage_state=signed_in)
    page = gm.page
    page.goto(server.url)
    page.fill("[name=name]", "Low tide")
    gm.button(re.compile("Drop in an adventure")).click()
    page.set_input_files(
        "#adventure-files", {"name": "inn.md", "mimeType": "", "buffer": TEXT.encode()}
    )
    page.locator("[name=foes]").check()
    passes_axe(page, "#popup")
    gm.button("Import the adventure").click()
    scene = page.locator("#adventure-scene")
    expect(scene).to_contain_text("DC 12 Perception")

    scene.locator("[data-edit-scene]").click()
    text = page.locator(".scene-editor textarea")
    expect(text).to_be_focused()
    text.fill(text.input_value() + "\n\nA bell rings.")
    page.reload()
    scene.locator("[data-edit-scene]").click()
    expect(text).to_have_value(re.compile("A bell rings"))
    gm.roll("d20")
    expect(gm.entries("roll")).to_have_count(1)
    drop(text, "secret name.png", picture((30, 30)))
    expect(text).to_have_value(re.compile(r"!\[\]\(picture-\w+\)"))
    passes_axe(page, ".scene-editor")
    gm.button("Save", page.locator(".scene-editor")).click()
    expect(scene.locator("img")).to_be_visible()

    drop(scene, "inn.md", TEXT.replace("The crypt", "The vault").encode())
    expect(page.locator("#popup .now")).to_contain_text("The vault")
    gm.button("Update the adventure").click()
    expect(gm.entries("adventure_imported")).to_have_count(2)
    expect(scene).to_contain_text("A bell rings")
    gm.context.close()
    assert Screen.faults == []
