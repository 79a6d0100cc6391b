"""The board under a thumb, a mouse and a keyboard, in the two rooms of tests/board/maps.py."""

import base64
import io
import json
import random

import pytest
from PIL import Image
from playwright.sync_api import expect

from rules.board.grids import Grid
from tests.browser.boards import Hands, act, remove_maps
from tests.browser.screens import join
from tests.browser.usability import expect_usable

DOOR = (500, 250)
NEAR_FLOOR, FAR_FLOOR = (40, 160, 60), (220, 30, 30)
GROUND_AT = """((x, y) => {
  const {canvas, area, density} = board.painter.ground;
  const copy = new OffscreenCanvas(1, 1).getContext("2d");
  copy.drawImage(canvas, (area[0] - x) * density, (area[1] - y) * density);
  return copy.getImageData(0, 0, 1, 1).data;
})"""


def two_rooms_file():
    picture, saved = Image.new("RGB", (1000, 500), NEAR_FLOOR), io.BytesIO()
    picture.paste(FAR_FLOOR, (550, 0, 1000, 500))
    picture.save(saved, "PNG")

    def line(top, bottom):
        return [{"x": 5, "y": top}, {"x": 5, "y": bottom}]

    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 10, "y": 5}, "pixels_per_grid": 100}
    plan = {
        "format": 0.3,
        "resolution": size,
        "line_of_sight": [line(0, 2), line(3, 5)],
        "portals": [{"position": {"x": 5, "y": 2.5}, "bounds": line(2, 3), "closed": True}],
        "image": base64.b64encode(saved.getvalue()).decode(),
    }
    return {"name": "rooms.uvtt", "mimeType": "text/plain", "buffer": json.dumps(plan).encode()}


def prepare_rooms(gm):
    """Not shown yet. Hollow is hidden, beyond the door."""
    remove_maps(gm)
    gm.tab("board")
    gm.page.set_input_files("#map-file", two_rooms_file())
    hands = Hands(gm.page)
    gm.page.locator("#maps-toggle").click()
    rooms = hands.read("board.state.map.id")
    act(gm, "edit_map", map=rooms, fog="sight", light="bright", grid_drawn="false")
    for name, x, y in (("Maëlle", 250, 250), ("Ilan", 150, 150), ("Hollow", 750, 250)):
        act(gm, "place_tokens", map=rooms, creatures=hands.creature(name), x=x, y=y)
    hands.wait_for("board.tokens.length === 3")
    return hands


def seat(browser, game, name, language="en"):
    phone = join(browser, game.link, name, language)
    phone.expect_link("live")
    return phone


def show(gm):
    gm.page.locator("#board-unshown").get_by_role("button").click()


def tiles_received(page):
    """Chromium keeps no copy of a body that is read as a blob."""
    bodies = []

    def keep(route):
        response = route.fetch()
        bodies.append(response.body())
        route.fulfill(response=response)

    page.route("**/board/tile/**", keep)
    return bodies


def expect_at(hands, token, point):
    found = f"board.token('{token['id']}')"
    hands.wait_for(f"{found}.x === {point[0]} && {found}.y === {point[1]}")


def test_a_player_drags_opens_a_door_and_only_then_gets_what_is_behind(browser, game):
    gm = prepare_rooms(game.gm)
    hollow = gm.token("Hollow")
    phone, other = seat(browser, game, "Maëlle", "fr"), seat(browser, game, "Ilan")
    tiles = tiles_received(phone.page)
    show(game.gm)
    thumb, watcher = Hands(phone.page), Hands(other.page)
    maelle = thumb.token("Maëlle")
    assert thumb.read("[...board.centre(), board.scale * 100 >= 44]") == [250, 250, True]

    thumb.carry((250, 250), (450, 250))
    watcher.wait_for(f"board.ghosts.get('{maelle['id']}')?.at[0] > 440")
    expect(phone.page.locator(".board-reading")).to_contain_text("3")
    assert gm.token("Maëlle")["x"] == 250
    thumb.lift()
    for hands in (gm, watcher, thumb):
        expect_at(hands, maelle, (450, 250))
    assert watcher.read("board.ghosts.size") == 0

    thumb.wait_for(f"{GROUND_AT}(350, 150)[1] > 140")
    received = phone.received.encode() + b"".join(tiles)
    for secret in ("Hollow", hollow["id"], hollow["creature"]):
        assert secret.encode() not in received
    pictures = [Image.open(io.BytesIO(tile)) for tile in tiles if tile]
    assert pictures
    assert all(each.convert("RGB").getextrema()[0][1] < 120 for each in pictures)

    thumb.tap(DOOR)
    thumb.wait_for(f"board.token('{hollow['id']}')")
    assert "Hollow" in phone.received
    thumb.wait_for(f"{GROUND_AT}(620, 250)[0] > 200")
    phone.button("Pions et portes").tap()
    listed = phone.page.locator("#board-list li")
    expect(listed.filter(has_text="Hollow")).to_contain_text("4,5\xa0m à l’est")
    expect_usable(phone, other, game.gm)


def test_a_refused_drop_goes_back_and_a_vanished_drag_is_forgotten(browser, game):
    gm = prepare_rooms(game.gm)
    phone = seat(browser, game, "Maëlle")
    show(game.gm)
    thumb = Hands(phone.page)
    thumb.carry((250, 250), (550, 50))
    thumb.lift()
    expect(phone.page.locator("#notice .bad")).to_be_visible()
    thumb.wait_for("!board.displaced.size && board.own.x === 250")

    before = thumb.read("[board.scale, ...board.centre()]")
    x, y = thumb.pixel((250, 250))
    thumb.slide(((x, y), (x - 30, y)), ((x + 60, y), (x + 90, y)))
    thumb.lift()
    thumb.wait_for(f"Math.abs(board.scale / {before[0]} - 2) < 0.05")
    assert thumb.token("Maëlle")["x"] == 250
    phone.button("Find my token").tap()

    thumb.touch("Start", thumb.pixel((350, 350)))
    expect(game.gm.page.locator(".board-status")).to_have_text("Maëlle points at the map.")
    thumb.lift()

    thumb.carry((250, 250), (250, 350))
    gm.wait_for("board.ghosts.size")
    phone.page.close()
    gm.wait_for("!board.ghosts.size")


def test_the_gm_places_moves_and_undoes_by_keyboard(game):
    hands, page = prepare_rooms(game.gm), game.gm.page
    hollow = hands.token("Hollow")
    game.gm.button("More tools").click()
    game.gm.button("Tokens and doors").click()
    game.gm.button("Move · Hollow").press("Enter")
    for key in ("ArrowRight", "ArrowDown", "Escape", "ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect_at(hands, hollow, (750, 50))
    expect(page.locator("[data-board-card]")).to_contain_text("hidden from the players")
    expect_usable(game.gm)
    page.keyboard.press("Control+z")
    expect_at(hands, hollow, (750, 250))

    game.gm.button("Ruler").press("Enter")
    for key in ("Enter", *["ArrowLeft"] * 4, "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".board-status")).to_have_text("3\xa0m")

    game.gm.button("Place creatures").click()
    game.gm.button("Place the whole party").click()
    page.mouse.click(*hands.pixel((250, 250)))
    hands.wait_for("board.tokens.length === 5")
    game.gm.button("Place creatures").click()
    expect_usable(game.gm)
    game.gm.button("Prowler 1", page.locator("#board-tray")).click()
    page.mouse.click(*hands.pixel((760, 440)))
    hands.wait_for("board.tokens.some(({x, y}) => x === 750 && y === 450)")

    rng = random.Random(6)
    points = [(rng.uniform(0, 1000), rng.uniform(0, 500)) for _ in range(40)]
    for kind in ("square", "hex_rows", "hex_columns", "none"):
        grid = Grid(kind, 70, (13, 29), 1.5)
        hands.read(f"board.previewGrid({{grid: '{kind}', cell: 70, offset: [13, 29]}})")
        for size in (1, 2):
            snapped = hands.read(f"{json.dumps(points)}.map((it) => board.grid.snap(it, {size}))")
            assert snapped == [pytest.approx(grid.snap(it, size), abs=0.01) for it in points]
        apart = hands.read(f"{snapped}.map((it) => board.grid.distance(it, {snapped[0]}))")
        assert apart == pytest.approx([grid.distance(it, snapped[0]) for it in snapped])


def test_nothing_of_the_board_is_fetched_until_it_is_opened(browser, game):
    loaded = (
        "performance.getEntriesByType('resource').filter((it) => /board|maps?[._]/.test(it.name))"
    )
    phone = seat(browser, game, "Maëlle", "fr")
    expect(phone.page.locator("[data-tab=board]")).to_have_count(0)
    # The GM's page must be able to take a map that is dropped on it at once.
    fetched = [each["name"].rpartition("/")[2] for each in game.gm.page.evaluate(loaded)]
    assert fetched == ["map_upload.js"]
    gm = prepare_rooms(game.gm)
    phone.tab("journal")
    phone.page.evaluate("() => { const now = Date.now(); Date.now = () => now; }")
    phone.page.locator("#message").press_sequentially("Wait")
    show(game.gm)
    expect(phone.page.locator("[data-tab=board]")).to_have_attribute("aria-current", "false")
    phone.page.reload()
    phone.expect_link("live")
    phone.page.set_viewport_size({"width": 360, "height": 640})
    expect_usable(phone)
    assert phone.page.evaluate(loaded) == []

    gm.read("board.camera.moveTo([400, 100])")
    game.gm.button("Everyone look here").click()
    Hands(phone.page).wait_for("board.centre().join() === '400,100'")

    rooms = gm.read("board.state.map.id")
    act(game.gm, "hide_map", map=rooms)
    expect(phone.page.locator("[data-tab=play]")).to_have_attribute("aria-current", "true")
    show(game.gm)
    expect(phone.page.locator(".board-surface")).to_be_visible()
    expect(phone.page.locator("[data-tab=board]")).to_have_attribute("aria-current", "true")
