"""Hands on the board: real touch input, and where things are on screen."""

import re
import time

from playwright.sync_api import expect

BOARD = "document.getElementById('board').board"
POST = """async ([name, fields]) => {
  const token = document.cookie.match(/csrftoken=([^;]*)/)[1];
  const options = {method: "POST", body: new URLSearchParams(fields)};
  return (await fetch(`act/${name}`, {...options, headers: {"X-CSRFToken": token}})).json();
}"""


def act(screen, name, /, **fields):
    """Set a scene through the page's own door, without its forms."""
    listed = {key: value if isinstance(value, list) else [value] for key, value in fields.items()}
    pairs = [[key, str(value)] for key, values in listed.items() for value in values]
    answer = screen.page.evaluate(POST, [name, pairs])
    assert "error" not in answer, answer
    return answer


def remove_maps(gm):
    """The demo comes with one."""
    page = gm.context.request.get(gm.page.url.partition("#")[0], params={"tab": "board"})
    for laid in re.findall(r'id="map-([0-9a-f-]{36})"', page.text()):
        act(gm, "remove_map", map=laid)
    expect(gm.page.locator("#board")).to_have_count(0)


def flick(page, start, end):
    """A finger that lifts while still moving. Its dates make it fast on the slowest machine."""
    devtools, began = page.context.new_cdp_session(page), time.time()
    for step, kind in enumerate(["Start", *["Move"] * 6, "End"]):
        x, y = (a + (b - a) * step / 6 for a, b in zip(start, end, strict=True))
        fingers = [] if kind == "End" else [{"x": x, "y": y}]
        event = {"type": f"touch{kind}", "touchPoints": fingers, "timestamp": began + step * 0.008}
        devtools.send("Input.dispatchTouchEvent", event)


class Hands:
    """On the board of a page, once it is in front."""

    def __init__(self, page):
        self.page = page
        self.devtools = page.context.new_cdp_session(page)
        expect(page.locator("#board[data-ready] .board-surface")).to_be_visible()
        self.wait_for("board.painter.ground.area && board.shade")

    def read(self, expression):
        return self.page.evaluate(f"() => {{ const board = {BOARD}; return {expression}; }}")

    def wait_for(self, expression):
        self.page.wait_for_function(f"() => {{ const board = {BOARD}; return {expression}; }}")

    def unfold_tools(self):
        for button in self.page.locator("[data-do=more][aria-expanded=false]").all():
            button.click()

    def creature(self, name):
        pieces = self.read("board.state.pieces")
        return next(key for key, piece in pieces.items() if piece["name"] == name)

    def token(self, name):
        creature = self.creature(name)
        return next(each for each in self.read("board.tokens") if each["creature"] == creature)

    def pixel(self, point):
        box = self.page.locator(".board-surface").bounding_box()
        x, y = self.read(f"board.camera.toScreen({list(point)})")
        return box["x"] + x, box["y"] + y

    def touch(self, step, *pixels, at=None):
        """`step` is Start, Move or End."""
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(pixels)]
        event = {"type": f"touch{step}", "touchPoints": fingers, "timestamp": at or time.time()}
        self.devtools.send("Input.dispatchTouchEvent", event)

    def slide(self, *strokes, steps=6):
        """A finger for each (from, to) in pixels. They stay down."""
        self.touch("Start", *(start for start, _end in strokes))
        for step in range(1, steps + 1):
            share = step / steps
            self.touch(
                "Move",
                *([a + (b - a) * share for a, b in zip(*each, strict=True)] for each in strokes),
            )

    def carry(self, start, end):
        self.slide((self.pixel(start), self.pixel(end)))

    def lift(self):
        self.touch("End")

    def tap(self, point, meanwhile=lambda: None):
        """Its dates make it brief on the slowest machine."""
        pixel, began = self.pixel(point), time.time()
        self.touch("Start", pixel, at=began)
        meanwhile()
        self.touch("End", at=began + 0.05)
