"""What the board weighs, when it loads, and how smoothly it pans with a slow processor.

Run `python -m benchmarks.board_pan [MAP FILE]`. It exits non-zero if a budget is missed.
"""

import gzip
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.board_drop import MORE_WALLS
from benchmarks.cold_phone import CPU_SLOWDOWN
from benchmarks.map_command import run_on_a_map
from benchmarks.seating import Chair
from tests.browser.screens import LAPTOP, PHONE, launch
from tests.daphne_server import ROOT, Server

if TYPE_CHECKING:
    from benchmarks.crowded_table import CrowdedTable

BUDGET_BYTES = 60_000
BUDGET_FPS = 50
CODE = ("js/board/*.js", "css/board*.css", "css/maps.css")
DEVICES: dict[str, Any] = {"phone": PHONE | {"device_scale_factor": 3}, "GM": LAPTOP}
COLUMNS, ROWS = 65, 39
STROKE_PX, PX_PER_SECOND = 280, 500
# Twice each way, so that the view goes well past what was painted and fetched.
STROKES = [(1, 0), (1, 0), (0, 1), (0, 1), (-1, 0), (-1, 0), (0, -1), (0, -1)] * 2
BOARD = "document.getElementById('board').board"
# For each stroke, when the frames that moved the view were drawn.
RECORD = f"""() => {{
  const {{camera, surface}} = {BOARD};
  let before;
  window.strokes = [];
  surface.addEventListener("pointerdown", () => strokes.push([]));
  requestAnimationFrame(function frame(now) {{
    if (before !== (before = `${{camera.x}} ${{camera.y}}`)) strokes.at(-1)?.push(now);
    requestAnimationFrame(frame);
  }});
}}"""
# A pixel near the middle with no token under it, which a finger would drag instead.
FREE_PIXEL = f"""([dx, dy]) => {{
  const board = {BOARD}, box = board.surface.getBoundingClientRect();
  const at = [(box.width - dx) / 2, (box.height - dy) / 2];
  while (board.tokenAt(board.camera.toMap(at))) at[dx ? 1 : 0] -= 10;
  return [box.left + at[0], box.top + at[1]];
}}"""


def code_files() -> list[Path]:
    return [file for pattern in CODE for file in (ROOT / "static").glob(pattern)]


def weight(files: list[Path]) -> int:
    return sum(len(gzip.compress(file.read_bytes())) for file in files)


def code_loaded(page: Page) -> list[Path]:
    names = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    paths = {file: file.relative_to(ROOT / "static").as_posix() for file in code_files()}
    return [file for file, path in paths.items() if any(name.endswith(path) for name in names)]


def give_picture(table: "CrowdedTable") -> None:
    from campaign.board.maps.storing import store_picture
    from campaign.board.models import Map

    size = round(table.map.width), round(table.map.height)
    coarse = size[0] // 16, size[1] // 16
    mottled = Image.merge("RGB", [Image.effect_noise(coarse, 40) for _ in "RGB"]).resize(size)
    picture = store_picture(table.campaign.pk, mottled)
    Map.objects.filter(pk=table.map.pk).update(picture=picture)


def frame_gaps(page: Page) -> list[float]:
    """In milliseconds, while a finger pans."""
    page.evaluate(f"() => {BOARD}.find({BOARD}.tokens[0])")
    page.wait_for_timeout(2000)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    page.evaluate(RECORD)
    for right, down in STROKES:
        dx, dy = right * STROKE_PX, down * STROKE_PX
        x, y = page.evaluate(FREE_PIXEL, [dx, dy])
        stroke = {"x": x, "y": y, "xDistance": dx, "yDistance": dy, "speed": PX_PER_SECOND}
        devtools.send("Input.synthesizeScrollGesture", stroke | {"gestureSourceType": "touch"})
    strokes = page.evaluate("strokes")
    return [later - earlier for times in strokes for earlier, later in pairwise(times)]


def is_smooth(browser: Browser, url: str, chair: Chair, device: str, label: str) -> bool:
    with browser.new_context(**DEVICES[device] | {"has_touch": True}) as context:
        name, _, value = chair.cookie.partition("=")
        context.add_cookies([{"name": name, "value": value, "url": url}])
        page = context.new_page()
        page.goto(url + chair.home)
        page.wait_for_selector("body[data-link=live]")
        early = code_loaded(page)
        page.click("[data-tab=board]")
        page.wait_for_selector("#board[data-ready]")
        page.wait_for_function(f"() => {BOARD}.shade")
        gaps, loaded = frame_gaps(page), code_loaded(page)
    rate = 1000 * len(gaps) / sum(gaps)
    print(
        f"{label}, {device}: {rate:.0f} frames a second, longest gap {max(gaps):.0f} ms; "
        f"{weight(early) / 1000:.1f} KB before the tab is opened, {weight(loaded) / 1000:.1f} after"
    )
    return rate >= BUDGET_FPS and not early


def run(server: Server, file: Path | None) -> int:
    from benchmarks.caves import generated_cave, roughened
    from benchmarks.crowded_table import TOKENS, CrowdedTable
    from campaign.board.maps.uvtt import read_uvtt

    total = weight(code_files())
    print(f"code: {total / 1000:.1f} KB gzipped, file by file (budget {BUDGET_BYTES // 1000} KB)")
    generated = replace(generated_cave(), columns=COLUMNS, rows=ROWS)
    plan = read_uvtt(file.read_bytes()) if file else generated
    plans = plan, roughened(plan, MORE_WALLS)
    tables = {f"{len(it.walls)} walls": CrowdedTable(it, shared_sight=True) for it in plans}
    for table in tables.values():
        give_picture(table)
    print(f"{TOKENS} tokens, CPU slowed {CPU_SLOWDOWN} times (budget {BUDGET_FPS} frames a second)")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        smooth = [
            is_smooth(browser, server.url, table.chairs[device != "GM"], device, label)
            for label, table in tables.items()
            for device in DEVICES
        ]
    return int(total > BUDGET_BYTES or not all(smooth[: len(DEVICES)]))


if __name__ == "__main__":
    sys.exit(run_on_a_map(run, __doc__))
