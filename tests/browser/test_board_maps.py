"""Maps go up through the page, and come down to a phone in a size that it can hold."""

import random
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.board.map_files import halves, saved, uvtt
from tests.browser.boards import act
from tests.browser.screens import join
from tests.browser.usability import expect_usable

DROP = """([name, size]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(size)], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true });
  document.getElementById("new-map").dispatchEvent(drop);
}"""
COLOURS_SEEN = """() => {
  const small = new OffscreenCanvas(40, 80).getContext("2d");
  for (const each of document.querySelectorAll("#board canvas")) {
    if (each.width) small.drawImage(each, 0, 0, 40, 80);
  }
  const { data } = small.getImageData(0, 0, 40, 80);
  const redness = [...data.keys()].filter((n) => n % 4 === 0).map((n) => data[n] - data[n + 2]);
  return Math.max(...redness) > 100 && Math.min(...redness) < -100;
}"""


@pytest.fixture
def game(game):
    """Without the demo's own map."""
    game.gm.tab("board")
    card = game.gm.page.locator("#map-list article")
    act(game.gm, "remove_map", map=card.get_attribute("id").removeprefix("map-"))
    expect(card).to_have_count(0)
    return game


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def test_an_upload_outlives_a_lost_answer_and_pairs_walls_with_their_picture(game):
    gm, page, asked = game.gm, game.gm.page, []
    gm.tab("board")
    expect(page.locator("#new-map .welcome").first).to_be_visible()
    expect_usable(gm)

    def lose_each_first_answer(route):
        response, is_first = route.fetch(), route.request.url not in asked
        asked.append(route.request.url)
        if is_first and "offset=0" not in route.request.url:
            route.abort()
        else:
            route.fulfill(response=response)

    page.route("**/board/upload/**", lose_each_first_answer)
    noise = Image.frombytes("RGB", (1000, 500), random.Random(0).randbytes(1_500_000))
    page.set_input_files(
        "#map-file", [file("Crypt.png", saved(noise)), file("Crypt.dd2vtt", uvtt(image=""))]
    )
    expect(page.locator("#map-upload")).to_contain_text("No connection")
    expect(page.locator("#notice")).to_contain_text("The map is ready")
    expect(page.locator("#map-list article")).to_have_count(1)
    expect(page.locator("#map-list img")).to_have_js_property("naturalWidth", 500)
    expect_usable(gm)

    page.unroute("**/board/upload/**")
    page.locator("#map-list [name=columns]").fill("20")
    page.keyboard.press("Enter")
    expect(page.locator("#map-list")).to_contain_text("20 × 10")
    for name, size, cause in (("a.uvtt", 101 * 2**20, "at most 100 MB"), ("a.png", 9, "damaged")):
        page.evaluate(DROP, [name, size])
        expect(page.locator("#notice")).to_contain_text(cause)


def test_a_big_map_shows_on_a_phone_from_a_smaller_copy(browser, game):
    gm, phone, levels = game.gm, join(browser, game.link, "Ilan"), []
    phone.page.on("request", lambda asked: levels.extend(re.findall(r"tile/[^/]+/(\d)", asked.url)))
    gm.tab("board")
    gm.page.set_input_files("#map-file", file("Valley.jpg", saved(halves((10205, 3319)), "JPEG")))
    gm.tap("Show", gm.page.locator("#map-list"))
    phone.tab("board")
    phone.page.wait_for_function(COLOURS_SEEN)
    assert 0 < len(levels) <= 12
    assert "0" not in levels
