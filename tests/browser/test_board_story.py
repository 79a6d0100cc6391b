"""Pins, stairs and a sentence's foes on the map, and cards that keep clear of their subject."""

from playwright.sync_api import expect

from tests.browser.boards import Hands, act
from tests.browser.screens import join
from tests.browser.test_board_rules import open_map
from tests.browser.usability import expect_usable

SIZES = ((360, 740), (390, 800), (820, 1100), (1440, 860))
TEXT = f"""# The bell

## 1. Vault

{"Water drips from the vault, and the air is cold. " * 6}

Six **goblins** and two **wolves** guard the bell.

{"Nothing else stirs in the dark. " * 30}

## 2. Well

It is dry.
"""
# Whether the cell at a point is wholly in view, with no part of the card over it.
IS_CLEAR = """([card, point]) => {
  const board = document.getElementById("board").board;
  const box = document.querySelector(card)?.getBoundingClientRect();
  const view = board.surface.getBoundingClientRect();
  const [x, y] = board.camera.toScreen(point).map((each, n) => each + (n ? view.top : view.left));
  const r = (board.grid.cell * board.camera.scale) / 2;
  const isOut = x - r < view.left || x + r > view.right || y - r < view.top || y + r > view.bottom;
  return box?.height && !isOut && (y + r <= box.top || x + r <= box.left || x - r >= box.right);
}"""


def lower(hands, point, above_the_edge):
    """Puts a point where the cards come: in the middle of the foot of the board."""
    hands.read(f"board.camera.moveTo({list(point)}, 40 / board.grid.cell)")
    hands.read(f"board.camera.pan(0, board.camera.height / 2 - {above_the_edge})")


def expect_clear(hands, point, card):
    hands.page.wait_for_function(IS_CLEAR, arg=[card, list(point)])


def tap_low(hands, point, card, above_the_edge=30):
    lower(hands, point, above_the_edge)
    hands.tap(point)
    expect_clear(hands, point, card)


def with_the_text(gm):
    part = act(gm, "import_adventure", text=TEXT)["entries"][0]["part"]
    gm.tab("adventure")
    expect(gm.page.locator("#adventure [data-scene]")).to_be_visible()
    gm.page.locator(".script-bar [data-contents]").click()
    gm.page.locator(f"#adventure-outline [data-open-part='{part}']").click()
    expect(gm.page.locator(".script h2")).to_have_text("1. Vault")
    return part


def test_the_gm_pins_a_scene_places_its_foes_and_a_player_takes_the_stairs(game, browser):
    gm, page = game.gm, game.gm.page
    cellar = act(gm, "add_map", name="Cellar", columns=12, rows=9)["entries"][0]["map"]
    laid, mouse = open_map(gm, name="Hall")
    party = [mouse.creature(name) for name in ("Maëlle", "Ilan")]
    act(gm, "place_tokens", map=laid, creatures=party, x=250, y=250)
    with_the_text(gm)
    mouse.unfold_tools()
    gm.tap("Stairs or a door to another map")
    expect(page.locator("#link-far-map :checked")).to_have_text("Cellar")
    mouse.tap((150, 250))
    mouse.wait_for(f"board.state.map.id === '{cellar}' && board.shade.map === '{cellar}'")
    mouse.tap((250, 450))
    mouse.wait_for("board.markers.length === 1")

    gm.tap("Pin")
    mouse.tap((950, 150))
    page.locator(".phrase", has_text="goblins").press("Enter")
    gm.button("Place on the map").press("Enter")
    expect(page.locator("[data-tool-options=foes]")).to_contain_text("6 × Goblin, 2 × Wolf")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    mouse.wait_for("new Set(board.tokens.map((it) => `${it.x},${it.y}`)).size === 8")
    page.locator(".to-next").click()
    expect(page.locator(".script h2")).to_have_text("2. Well")
    mouse.tap((950, 150))
    expect(page.locator(".script h2")).to_have_text("1. Vault")

    phone = join(browser, game.link, "Maëlle")
    phone.tab("board")
    hands = Hands(phone.page)
    tap_low(hands, (150, 250), "[data-board-link]", 90)
    expect_usable(phone, gm, within="[data-pane=board]")
    assert cellar not in phone.received
    phone.tap("Go through")
    hands.wait_for(f"board.state.map.id === '{cellar}' && board.tokens.length === 1")
    expect(page.locator(f"#floor-{cellar}")).to_contain_text("Maëlle")
    page.locator(f"#floor-{laid}").click()
    mouse.wait_for(f"board.state.map.id === '{laid}' && board.tokens.length === 1")
    assert "Vault" not in phone.received


def test_no_card_covers_what_it_is_about(game, browser):
    """Each is near the map's lower edge, where the view has the least room to slide."""
    gm, page = game.gm, game.gm.page
    laid, mouse = open_map(gm)
    for name, x in (("Noé", 350), ("Prowler 1", 550)):
        act(gm, "place_tokens", map=laid, creatures=mouse.creature(name), x=x, y=950)
    act(gm, "draw_door", map=laid, points="700,950 800,950")
    act(gm, "place_pin", map=laid, part=with_the_text(gm), x=150, y=950)
    mouse.unfold_tools()
    phone = join(browser, game.link, "Noé")
    row = phone.page.locator(".usables .power", has_text="Lullaby")
    spell = row.get_attribute("id").removeprefix("use-")
    act(gm, "edit_item", item=spell, area="cone")
    phone.tab("board")
    hands = Hands(phone.page)
    for width, height in SIZES:
        for screen in (gm, phone):
            screen.page.set_viewport_size({"width": width, "height": height})
        gm.tab("adventure")
        chip, card = (
            page.locator(".phrase", has_text="goblins"),
            page.locator("#button-card.placed"),
        )
        chip.evaluate("chip => chip.scrollIntoView({block: 'center'})")
        chip.click()
        card.locator("summary").last.click()  # It grows.
        page.wait_for_timeout(100)
        words, box = chip.bounding_box(), card.bounding_box()
        assert box["y"] >= words["y"] + words["height"] or box["y"] + box["height"] <= words["y"]
        expect(chip).to_be_in_viewport()
        page.keyboard.press("Escape")

        gm.tab("board")
        tap_low(mouse, (350, 950), "[data-board-card]")
        tap_low(mouse, (550, 950), "[data-board-sheet]:has(.weapon)", 130)
        page.keyboard.press("Escape")
        lower(mouse, (150, 950), 30)
        mouse.tap((150, 950))
        expect(page.locator(".script")).to_be_visible()
        gm.tab("board")
        expect_clear(mouse, (150, 950), "[data-board-pin]")
        page.locator("[data-tool=walls]").click()
        page.locator("[name=kind][value=doors]").check()
        options = page.locator("[data-tool-options=walls]")
        lower(mouse, (750, 950), options.bounding_box()["height"] + 18)  # Half under it.
        mouse.tap((750, 950))
        expect(gm.button("Remove the door")).to_be_enabled()
        expect_clear(mouse, (750, 950), "[data-tool-options=walls]")
        page.keyboard.press("Escape")

        tap_low(hands, (550, 950), "[data-board-sheet]:has(.weapon)", 90)
        phone.page.keyboard.press("Escape")
        row.locator("[data-popup]").last.dispatch_event("click")
        phone.button("Aim on the map").click()
        expect(phone.page.locator(".aiming")).to_be_visible()
        hands.tap((550, 950))
        expect(phone.page.locator(".aiming [data-inside]")).to_have_text("Prowler 1")
        expect_clear(hands, (550, 950), ".aiming")
        phone.page.keyboard.press("Escape")
