"""People in front of real Chromium, against a real server. The benchmarks borrow these too."""

import os
import shutil
from contextlib import suppress

from playwright.sync_api import Browser, Error, Page, Playwright, expect

PASSWORD = "a long night by the fire"
PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1440, "height": 860}}
# The first is the same engine without a browser's own windows, which cost more than our pages.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
# Longer than the page's guard against double taps.
BETWEEN_TAPS_MS = 480
# A test's pages live for seconds: too short for V8's optimising compilers to repay their cost. With
# no graphics card, drawing and the network are also cheaper in the browser's own process.
LIGHT_ON_CPU = (
    "--js-flags=--no-maglev --no-turbofan --single-threaded-gc --min-semi-space-size=16",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
)

expect.set_options(timeout=30_000)


def find_chromium():
    found = (shutil.which(name) for name in BROWSERS)
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


def launch(playwright: Playwright, *flags: str) -> Browser:
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    microphone = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    arguments = [*quiet, *microphone, *flags]
    return playwright.chromium.launch(executable_path=find_chromium(), args=arguments)


class Screen:
    """One browser with its own cookies. It keeps every byte that it receives."""

    faults = []  # Script errors and policy violations, of all screens.

    def __init__(self, browser, device, language, **options):
        options = {"locale": language, "color_scheme": "dark", **device, **options}
        self.context = browser.new_context(**options)
        self.page: Page = self.context.new_page()
        self.responses, self.frames = [], []
        self.page.on("requestfinished", self._keep_body)
        self.page.on("websocket", lambda s: s.on("framereceived", lambda f: self.frames.append(f)))
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._keep_policy_violation)

    def _keep_body(self, request):
        if request.resource_type in ("document", "fetch"):
            with suppress(Error):  # A redirect has no body, and a navigation discards the others.
                self.responses.append(request.response().body().decode(errors="replace"))

    def _keep_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    @property
    def received(self):
        return "\n".join([*self.responses, *self.frames])

    @property
    def feed(self):
        return self.page.locator("#feed")

    @property
    def latest(self):
        return self.feed.locator(".entry").first

    def entries(self, *kinds):
        return self.feed.locator(", ".join(f"[data-kind={kind}]" for kind in kinds))

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, name, within=None):
        self.button(name, within).first.click()
        self.page.wait_for_timeout(BETWEEN_TAPS_MS)

    def unfold(self, title):
        """Open the folded part in sight that has this title, and return it."""
        summary = self.page.locator("summary:visible", has_text=title).first
        summary.click()
        return self.page.locator("#" + summary.evaluate("summary => summary.parentElement.id"))

    def tab(self, name):
        self.page.locator(f"[data-tab={name}]").click()
        self.expect_built()

    def expect_built(self):
        unbuilt = "[data-link=live] [data-pane]:not([hidden]) [data-unbuilt]"
        expect(self.page.locator(unbuilt)).to_have_count(0)

    def open_sheet(self, name):
        self.page.locator("[data-sheet]:visible").get_by_text(name, exact=True).first.click()
        expect(self.page.locator(".sheet-head")).to_contain_text(name)

    def roll(self, formula, audience="all"):
        self.page.fill("#message", formula)
        self.page.check("#box [name=read_as][value=roll]")
        self.page.check(f"#roll-for [value={audience}]")
        self.page.press("#message", "Enter")

    def send_to(self, label, row="#say-to"):
        """Choose who sees messages, or with "#roll-for", rolls."""
        expect(self.page.locator("#box-dice button").first).to_be_enabled()
        self.page.click("#box-options")
        self.page.locator(row).get_by_label(label, exact=True).check()
        self.page.click("#box-options")

    def say(self, text):
        self.page.fill("#message", text)
        self.page.press("#message", "Enter")

    def enter_faces(self, *faces):
        for face in faces:
            self.button(str(face), self.page.locator("#keypad[open]")).click()

    def expect_link(self, state):
        expect(self.page.locator("body")).to_have_attribute("data-link", state)


def sign_up_gm(browser, server, language="en", **options):
    """Open the one-time link, make the account and land on the list of campaigns."""
    gm = Screen(browser, LAPTOP, language, **options)
    gm.page.goto(server.gm_link)
    gm.page.fill("[name=username]", "Dominique")
    gm.page.fill("[name=password]", PASSWORD)
    gm.page.press("[name=password]", "Enter")
    gm.page.wait_for_url(f"{server.url}/")
    return gm


def invitation_of(gm):
    gm.page.locator("header [data-dialog=invite]").click()
    link = gm.page.locator("#invitation-link").input_value()
    gm.page.keyboard.press("Escape")
    return link


def join(browser, link, character, language="en", **options):
    phone = Screen(browser, PHONE, language, **options)
    phone.page.goto(link)
    with phone.page.expect_navigation():
        phone.page.get_by_role("button", name=character).tap()
    return phone
