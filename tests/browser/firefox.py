"""The system's Firefox as a phone, over WebDriver BiDi.

Playwright drives only its own build of Firefox, and Selenium needs a driver that Debian lacks.
"""

import itertools
import json
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.browser.driven_phone import PATIENCE_SECONDS, DrivenPhone, eventually

COARSE = 1
PREFERENCES = {
    "ui.primaryPointerCapabilities": COARSE,
    "ui.allPointerCapabilities": COARSE,
    "ui.useOverlayScrollbars": 1,
    "dom.w3c_touch_events.enabled": 1,
    "intl.accept_languages": "en",
}


def find_firefox():
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def firefox_phone(profile):
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([find_firefox(), *options], **quiet) as process:
        try:
            told = profile / "WebDriverBiDiServer.json"
            address = json.loads(eventually(lambda: told.exists() and told.read_text(), "its port"))
            url = "ws://{ws_host}:{ws_port}/session".format(**address)
            with connect(url, max_size=None, proxy=None, open_timeout=PATIENCE_SECONDS) as socket:
                yield Phone(socket)
        finally:
            process.kill()


class Phone(DrivenPhone):
    def __init__(self, socket):
        self.socket, self.numbers = socket, itertools.count()
        self.faults = []  # Script errors.
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        self.resize(360)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        while (message := json.loads(self.socket.recv(PATIENCE_SECONDS)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def resize(self, width):
        viewport = {"width": width, "height": 740}
        self.send("browsingContext.setViewport", context=self.tab, viewport=viewport)

    def goto(self, url):
        self.send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, function, argument=None):
        call = f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)"
        target = {"context": self.tab}
        answer = self.send("script.evaluate", expression=call, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, actions):
        self.send("input.performActions", context=self.tab, actions=actions)
