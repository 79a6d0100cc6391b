"""From the invitation to the table, on a phone with an empty cache and a poor connection.

Run `python -m benchmarks.cold_phone`. Its baseline, in the same run, is two empty pages and a
socket. It exits non-zero if a budget is missed.
"""

import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Browser, CDPSession, sync_playwright

from benchmarks.one_table import bare_daphne
from benchmarks.targets import is_short_run, report
from tests.browser.screens import PHONE, launch
from tests.daphne_server import Server

RUNS = 7
MOST_KB = 100
MOST_TIMES_THE_BASELINE = 2.5
BYTES_PER_SECOND = 1_600_000 / 8
LATENCY_MS = 150
CPU_SLOWDOWN = 4
LIVE = "document.body?.dataset.link === 'live'"
READY = f"{LIVE} && document.querySelector('#attack .odds')"
# Pictures that were on their way when the table was ready are weighed too.
STRAGGLERS_MS = 600


@dataclass(frozen=True)
class Visit:
    transferred: int
    requests: int
    seconds: float


def weigh(devtools: CDPSession) -> tuple[list[float], list[float]]:
    """The sizes of the answers and of the socket's frames, as they come. Fonts are left out."""
    answers: list[float] = []
    frames: list[float] = []
    fonts: set[str] = set()

    def sent(event: dict[str, Any]) -> None:
        if event["type"] == "Font":
            fonts.add(event["requestId"])
        if "redirectResponse" in event:
            answers.append(event["redirectResponse"]["encodedDataLength"])

    def finished(event: dict[str, Any]) -> None:
        if event["encodedDataLength"] and event["requestId"] not in fonts:  # Nothing if cached.
            answers.append(event["encodedDataLength"])

    devtools.on("Network.requestWillBeSent", sent)
    devtools.on("Network.loadingFinished", finished)
    devtools.on(
        "Network.webSocketFrameReceived",
        lambda event: frames.append(len(event["response"]["payloadData"].encode())),
    )
    return answers, frames


def slow_down(devtools: CDPSession) -> None:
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


def visit(browser: Browser, link: str, ready: str, *, is_patient: bool = False) -> Visit:
    """The tap comes as soon as the button is there, or for a patient player after its pictures."""
    phone: Any = PHONE
    with browser.new_context(locale="fr", **phone) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        answers, frames = weigh(devtools)
        slow_down(devtools)
        start = time.perf_counter()
        page.goto(link, wait_until="load" if is_patient else "domcontentloaded")
        with page.expect_navigation(wait_until="commit"):
            page.evaluate("document.querySelector('[name=creature]').click()")
        page.wait_for_function(f"() => {ready}")
        seconds = time.perf_counter() - start
        page.wait_for_timeout(STRAGGLERS_MS)
        return Visit(round(sum(answers) + sum(frames)), len(answers), seconds)


def main() -> int:
    runs = 3 if is_short_run(__doc__) else RUNS
    visits, empty = [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        bare_daphne(folder, "benchmarks.empty_pages") as bare,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)

        def invitation() -> str:
            return f"{server.url}{server.demo('fr')['invite_path']}"

        # Only this one is sure to be weighed whole: a tap can hide what is still on its way.
        patient = visit(browser, invitation(), READY, is_patient=True)
        for _ in range(runs):
            visits.append(visit(browser, invitation(), READY))
            empty.append(visit(browser, bare, LIVE))
    seconds, baseline = (statistics.median(it.seconds for it in each) for each in (visits, empty))
    heaviest = max([patient, *visits], key=lambda each: each.transferred)
    print(f"Baseline: {baseline:.2f} s")
    met = [
        report(f"{heaviest.requests} requests", heaviest.transferred / 1000, MOST_KB, "KB"),
        report(
            f"{seconds:.2f} s", seconds / baseline, MOST_TIMES_THE_BASELINE, "times the baseline"
        ),
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
