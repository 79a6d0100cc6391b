"""The drawing tools under a mouse, a thumb and a keyboard, on a blank map of 10 cells by 8."""

import pytest
from playwright.sync_api import expect

from tests.browser.boards import Hands, act
from tests.browser.screens import join
from tests.browser.usability import expect_usable

WALLS = "board.state.plan.walls.flatMap((row) => row.segments)"
MARKS = "board.state.marks.marks"


class Mouse(Hands):
    def use(self, tool, *choices):
        if self.read("board.toolName") != tool:
            self.unfold_tools()
            self.page.locator(f"[data-tool={tool}]").click()
        self.options = self.page.locator(f"[data-tool-options={tool}]")
        for choice in choices:
            self.options.get_by_role("radio", name=choice, exact=True).check()

    def drag(self, first, *others):
        self.page.mouse.move(*self.pixel(first))
        self.page.mouse.down()
        for point in others:
            self.page.mouse.move(*self.pixel(point), steps=3)
        self.page.mouse.up()

    def press(self, name):
        self.options.get_by_role("button", name=name, exact=True).click()


@pytest.fixture
def blank(game):
    game.map = act(game.gm, "add_map", columns=10, rows=8)["entries"][0]["map"]
    act(game.gm, "show_map", map=game.map)
    game.gm.tab("board")
    game.mouse = Mouse(game.gm.page)
    return game


def test_the_gm_builds_a_room_lights_it_and_paints_its_fog(blank):
    mouse, page = blank.mouse, blank.gm.page
    mouse.use("walls", "Room")
    mouse.drag((110, 90), (490, 310))
    mouse.wait_for(f"{WALLS}.length === 4")
    mouse.use("walls", "Wall")
    for corner in ((505, 104), (690, 110), (710, 290), (710, 290)):
        mouse.drag(corner)
    mouse.wait_for(f"{WALLS}.length === 6")
    assert mouse.read(WALLS)[4:] == [[500, 100, 700, 100], [700, 100, 700, 300]]

    mouse.use("walls", "Door")
    mouse.drag((240, 303))
    mouse.wait_for("board.state.sight.doors.length")
    assert sorted(mouse.read("board.state.sight.doors[0].ends")) == [200, 300, 300, 300]
    mouse.drag((250, 300))
    mouse.options.get_by_label("Locked").check()
    mouse.wait_for("board.state.sight.doors[0].locked")

    mouse.use("walls", "Lamp")
    mouse.drag((250, 200))
    expect(mouse.options.get_by_role("button", name="Remove the lamp")).to_be_enabled()
    mouse.options.get_by_label("Bright light").fill("4,5")
    mouse.drag((250, 200), (400, 200))
    mouse.wait_for("board.state.plan.lamps[0].x > 390 && board.state.plan.lamps[0].bright === 4.5")
    expect_usable(blank.gm)

    mouse.use("walls", "Eraser")
    mouse.drag((600, 50), (600, 200), (800, 200))
    mouse.wait_for(f"{WALLS}.length === 5")
    page.keyboard.press("Control+z")
    mouse.wait_for(f"{WALLS}.length === 7")

    mouse.press("Let sight reveal the map")
    mouse.use("fog", "Cover", "Rectangle")
    mouse.drag((100, 100), (300, 300))
    mouse.wait_for("board.state.paint?.covered")
    mouse.use("fog", "Follow sight")
    mouse.press("Follow sight everywhere")
    mouse.wait_for("!board.state.paint.covered")
    mouse.use("terrain")
    mouse.drag((150, 150), (350, 150))
    mouse.wait_for("board.state.marks.difficult")


def test_a_player_draws_and_a_template_picks_the_targets(blank, browser):
    ids = {name: blank.mouse.creature(name) for name in ("Maëlle", "Prowler 1", "Prowler 2")}
    for creature, x in zip(ids.values(), (150, 350, 850), strict=True):
        act(blank.gm, "place_tokens", map=blank.map, creatures=[creature], x=x, y=250)
    phone = join(browser, blank.link, "Maëlle")
    phone.tab("board")
    thumb = Mouse(phone.page)
    thumb.read("document.addEventListener('board:targets', (e) => (board.picked = e.detail))")

    thumb.use("draw", "Green")
    expect_usable(phone)
    thumb.carry((100, 100), (400, 100))
    thumb.lift()
    blank.mouse.wait_for(f"{MARKS}.length")
    [line] = blank.mouse.read(MARKS)
    assert (line["colour"], len(line["points"].split())) == ("green", 2)
    thumb.wait_for(f"{MARKS}.length")
    thumb.use("draw", "Eraser")
    thumb.carry((250, 20), (250, 180))
    thumb.lift()
    thumb.wait_for(f"!{MARKS}.length")

    thumb.use("area", "Cone")
    thumb.carry((160, 240), (460, 250))
    thumb.lift()
    thumb.wait_for("board.picked")
    assert thumb.read("board.picked.creatures") == [ids["Prowler 1"]]
    expect(phone.page.locator(".board-status")).to_contain_text("4.5\u00a0m · Inside: Prowler 1")


def test_the_grid_is_framed_then_corrected_from_afar_and_the_keyboard_draws(blank):
    mouse, page = blank.mouse, blank.gm.page
    # The picture's cells would be 50 wide, with a corner at 120, 70. The box is 2% too wide.
    mouse.use("grid")
    mouse.options.get_by_label("Cells in the box").fill("2")
    mouse.drag((119, 69), (221, 171))
    assert mouse.read("board.grid.cell") == pytest.approx(51, abs=0.1)
    mouse.drag((170 + 14 * 51, 120), (170 + 14 * 50, 120))
    expect_usable(blank.gm)
    mouse.press("Save")
    mouse.wait_for("board.state.map.cell < 100 && board.toolName === 'move'")
    saved = mouse.read("board.state.map")
    assert [saved["cell"], *saved["offset"]] == pytest.approx([50, 120, 70], abs=0.2)

    page.locator("[data-tool=walls]").press("Enter")
    for key in ("ArrowUp", "ArrowLeft", "Enter", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    mouse.wait_for(f"{WALLS}.length")
    [[x1, y1, x2, y2]] = mouse.read(WALLS)
    assert (x2 - x1, y2 - y1) == pytest.approx((50, 0), abs=0.2)
