"""What is drawn on a map outlasts an outage and a reload."""

from playwright.sync_api import expect

from tests.browser.test_board_tools import MARKS, WALLS, Mouse, blank  # noqa: F401


def reloaded(gm):
    gm.page.reload()
    gm.tab("board")
    return Mouse(gm.page)


def test_what_is_drawn_during_an_outage_arrives_after_a_reload(blank):  # noqa: F811
    mouse, page = blank.mouse, blank.gm.page
    page.route("**/act/*", lambda route: route.abort())
    mouse.use("walls", "Room")
    mouse.drag((110, 90), (490, 310))
    mouse.use("draw")
    mouse.options.get_by_label("For my eyes only").check()
    mouse.drag((600, 100), (700, 200))
    mouse.use("route")
    mouse.drag((100, 500))
    mouse.drag((300, 500))
    mouse.use("fog")
    mouse.drag((100, 100), (400, 300))
    mouse.use("route")
    mouse.drag((500, 400))
    mouse = reloaded(blank.gm)
    page.unroute("**/act/*")
    mouse.wait_for("board.state.route.points.length === 3")
    assert mouse.read(f"[{WALLS}.length, board.state.map.fog]") == [4, "painted"]
    assert mouse.read(f"{MARKS}.map((mark) => mark.secret)") == [True]
    mouse.use("draw")
    expect(mouse.options.get_by_label("For my eyes only")).to_be_checked()


def test_a_grid_being_aligned_outlasts_a_reload(blank):  # noqa: F811
    mouse = blank.mouse
    mouse.use("grid")
    mouse.drag((100, 100), (150, 150))
    mouse.options.get_by_label("Metres per cell").fill("3")
    mouse = reloaded(blank.gm)
    mouse.use("grid")
    mouse.press("Save")
    mouse.wait_for("Math.round(board.state.map.cell / 10) === 5 && board.state.map.metres === 3")
