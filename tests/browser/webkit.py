"""Safari's engine as a narrow window: Debian's WebKitGTK, over WebDriver, on a virtual display."""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.browser.driven_phone import PATIENCE_SECONDS, DrivenPhone, eventually
from tests.daphne_server import free_port

WIDTH = 450  # Its toolbar allows no less.
OPTIONS = ["--automation", "--enable-write-console-messages-to-stdout=true"]


def find_webkit():
    browsers = sorted(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    return shutil.which("WebKitWebDriver") and shutil.which("Xvfb") and next(iter(browsers), None)


@contextmanager
def running(*command, **options):
    """With the processes that it starts."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def webkit_phone(profile):
    port, console = free_port(), profile / "console"
    screen = "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1000x1000x24"
    with running(*screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as display:
        own = {
            "DISPLAY": f":{int(display.stdout.readline())}",
            "HOME": str(profile),
            "LANG": "en_US.UTF-8",
            "PATH": os.environ["PATH"],
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # There is no graphics card.
        }
        with (
            console.open("w") as log,
            running("WebKitWebDriver", f"--port={port}", env=own, stdout=log, stderr=log),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
        ):
            yield Phone(client, console)


class Phone(DrivenPhone):
    pointer = "mouse"  # Its driver has no touch.

    def __init__(self, client, console):
        self.client, self.console, self.session = client, console, "/session"
        eventually(self._is_listening, "its driver")
        browser = {"webkitgtk:browserOptions": {"binary": str(find_webkit()), "args": OPTIONS}}
        self.session += "/" + self.send("", capabilities={"alwaysMatch": browser})["sessionId"]
        self.send("/window/rect", width=WIDTH, height=860)

    def _is_listening(self):
        with suppress(httpx.TransportError):
            return self.client.get("/status").is_success

    @property
    def faults(self):
        """Script errors and policy violations."""
        lines = self.console.read_text(errors="replace").splitlines()
        return [each for each in lines if "CONSOLE JS ERROR" in each or "CONSOLE SECURITY" in each]

    def send(self, command, **params):
        answer = self.client.post(self.session + command, json=params, timeout=PATIENCE_SECONDS)
        assert answer.is_success, answer.text
        return answer.json()["value"]

    def goto(self, url):
        self.send("/url", url=url)

    def evaluate(self, function, argument=None):
        script = f"return JSON.parse(JSON.stringify(({function})(arguments[0]) ?? null))"
        return self.send("/execute/sync", script=script, args=[argument])

    def perform(self, actions):
        self.send("/actions", actions=actions)
