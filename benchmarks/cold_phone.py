"""From the invitation to the table, on a phone with an empty cache and a poor connection.

Run `python -m benchmarks.cold_phone`. It exits non-zero if a budget is missed.
"""

import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tests.browser.screens import PHONE, launch
from tests.daphne_server import Server

RUNS = 7
BUDGET_BYTES = 100_000
BUDGET_SECONDS = 2.5
BYTES_PER_SECOND = 1_600_000 / 8
LATENCY_MS = 150
CPU_SLOWDOWN = 4
READY = "document.body.dataset.link === 'live' && document.querySelector('#attack .odds')"


@dataclass(frozen=True)
class Visit:
    transferred: int
    seconds: float


def visit(browser: Browser, link: str) -> Visit:
    phone: Any = PHONE
    with browser.new_context(locale="fr", **phone) as context:
        page = context.new_page()
        sizes: list[float] = []
        devtools = context.new_cdp_session(page)
        kinds: dict[str, str] = {}  # Fonts wait until the page works, and are not counted.
        devtools.on("Network.responseReceived", lambda e: kinds.update({e["requestId"]: e["type"]}))
        devtools.on(
            "Network.loadingFinished",
            lambda e: sizes.append(
                0 if kinds.get(e["requestId"]) == "Font" else e["encodedDataLength"]
            ),
        )
        devtools.on(
            "Network.requestWillBeSent",
            lambda e: sizes.append(e.get("redirectResponse", {}).get("encodedDataLength", 0)),
        )
        devtools.on(
            "Network.webSocketFrameReceived",
            lambda e: sizes.append(len(e["response"]["payloadData"].encode())),
        )
        devtools.send("Network.enable")
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        devtools.send(
            "Network.emulateNetworkConditions",
            {
                "offline": False,
                "latency": LATENCY_MS,
                "downloadThroughput": BYTES_PER_SECOND,
                "uploadThroughput": BYTES_PER_SECOND,
            },
        )
        start = time.perf_counter()
        page.goto(link)
        with page.expect_navigation(wait_until="commit"):
            page.evaluate("document.querySelector('[name=creature]').click()")
        page.wait_for_function(f"() => document.body && {READY}")
        return Visit(round(sum(sizes)), time.perf_counter() - start)


def main() -> int:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        visits = [
            visit(browser, server.url + server.demo("fr")["invite_path"]) for _ in range(RUNS)
        ]
    transferred = max(each.transferred for each in visits)
    seconds = [each.seconds for each in visits]
    print(f"transferred: {transferred / 1000:.1f} KB at most (budget {BUDGET_BYTES // 1000} KB)")
    print(
        f"time: median {statistics.median(seconds):.2f} s, from {min(seconds):.2f} "
        f"to {max(seconds):.2f} s over {RUNS} runs (budget {BUDGET_SECONDS} s)"
    )
    return int(transferred > BUDGET_BYTES or statistics.median(seconds) > BUDGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
