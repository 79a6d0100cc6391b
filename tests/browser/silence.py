"""The GM's taps around the echo-echo's silence."""

from playwright.sync_api import expect


def reveal(gm, event):
    gm.tab("camp")
    gm.page.select_option("#night-script", event)
    gm.tap("Call the night")
    gm.tap("Reveal to everyone")


def begin(gm, phone):
    reveal(gm, "echo_echo")
    expect(phone.page.locator("#silence")).to_be_visible()


def redraw(gm, phone):
    """Morphs the meter's panel and the phone's, and leaves them as they were."""
    nearness = phone.page.locator(".nearness [aria-current]")
    gm.tap("Made noise")
    expect(nearness).to_have_text("Close by")
    gm.tap("Undo", within=gm.entries("noise"))
    expect(nearness).to_have_text("Far off")
