"""The screen never holds more than each player does."""

import base64
import io
import random

import pytest
from PIL import Image, ImageChops

from campaign.board import masks
from campaign.table.signals import passed_on
from tests.board import maps
from tests.cast import picture, soup
from tests.combat import fights
from tests.story.notebook.showing import show
from tests.table.planted import plant_secrets
from tests.table.watchers import sections_named_for
from tests.world.camp import nights

# To add one, first decide that a public stream may show it.
OWN = {"lineup", "rolls", "spotlight"}
LIKE_A_PLAYERS = {
    *("camp", "campaign", "clock", "turn", "journey", "paused", "on_stage", "sky", "stage"),
    *("backdrop", "sound", "progress_clocks", "rules"),
    *("map", "marks", "pieces", "route", "sight", "tokens"),
}
EMPTY_FOR_IT = {"board_undo", "paint", "plan"}


def is_within(part, whole):
    """Whether `whole` says all that `part` says. An empty value or False says nothing."""
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(is_within(value, whole.get(key)) for key, value in part.items())
    if isinstance(part, list) and isinstance(whole, list):
        return all(any(is_within(item, other) for other in whole) for item in part)
    return part == whole or not part


def beyond(table, player, names):
    return [
        name for name in names if not is_within(table.screen.section(name), player.section(name))
    ]


def test_it_follows_these_sections_and_no_other(table):
    assert set(sections_named_for(table.screen.seat)) == OWN | LIKE_A_PLAYERS | EMPTY_FOR_IT
    assert not OWN & table.maelle.view.keys()
    maps.two_rooms(table)
    assert not any(table.screen.section(name) for name in EMPTY_FOR_IT)


def test_each_player_has_all_that_it_has(table):
    plant_secrets(table)
    maps.two_rooms(table, fog="none")
    show(table, "Come home")
    table.gm.does("take_back", page=show(table, "Psst", "Maëlle"))
    nights.begin(table, nights.CRABS, offered=True)
    fights.start(table)
    table.maelle.does("roll", expression="d20", audience="gm")
    table.ilan.does("roll", expression="d20")
    rolls = {roll["seq"] for roll in table.screen.section("rolls")}
    for player in (table.maelle, table.ilan):
        assert beyond(table, player, LIKE_A_PLAYERS) == []
        assert is_within(table.screen.section("lineup")["listed"], fights.fight(player)["order"])
        assert rolls
        assert rolls <= {entry["seq"] for entry in player.journal()}
    # The comparison can fail: she has her odds and her own part of the night.
    assert not is_within(table.maelle.section("camp"), table.screen.section("camp"))


def tokens(person):
    return {each["creature"] for each in person.section("tokens")}


def test_with_own_sight_it_sees_only_what_all_see(table):
    rooms, prowler = maps.two_rooms(table), table.id("Prowler 1")
    maps.put(table, rooms.maelle, maps.centre(6, 2))
    assert all(prowler in tokens(each) for each in (table.maelle, table.ilan, table.screen))
    maps.change(table, rooms.map, shared_sight=False)
    assert [prowler in tokens(each) for each in (table.maelle, table.ilan)] == [True, False]
    assert tokens(table.screen) == {table.id("Maëlle"), table.id("Ilan")}
    drag = {"token": str(rooms.prowler.pk), "x": 850, "y": 250}
    frame = {"signal": "drag", "seat": table.gm.id, "role": "gm", "value": drag}
    receivers = [(each.seat_now(), "en") for each in (table.maelle, table.screen)]
    assert [got is not None for got in passed_on(frame, receivers)] == [True, False]


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3))
def test_wherever_they_walk_its_fog_lifts_no_further_than_anyones(table, seed):
    chance, rooms = random.Random(seed), maps.two_rooms(table, shared_sight=False)
    for _step in range(6):
        cell = maps.centre(chance.randrange(10), chance.randrange(5))
        maps.put(table, chance.choice([rooms.maelle, rooms.ilan, rooms.prowler]), cell)
        maps.change(table, rooms.door, is_open=chance.choice([True, False]))
        common = table.screen.section("sight")
        for player in (table.maelle, table.ilan):
            own = player.section("sight")
            for name in ("known", "seen"):
                both = (masks.decode(it[name], rooms.map).convert("L") for it in (common, own))
                assert ImageChops.subtract(*both).getbbox() is None
            assert is_within(common["doors"], own["doors"])
            assert beyond(table, player, ["map", "marks", "pieces", "tokens"]) == []


def test_with_own_sight_a_room_that_one_has_seen_is_black_in_its_tiles(table):
    white = base64.b64encode(picture((500, 250), colour="white")).decode()
    rooms = maps.two_rooms(table, shared_sight=False)
    table.gm.does("set_map_picture", map=str(rooms.map.pk), file=white)
    maps.put(table, rooms.maelle, maps.centre(6, 2))
    rooms.map.refresh_from_db()

    def is_white(person, x):
        tile = person.client.get(f"{person.home}board/tile/{rooms.map.picture_id}/0/0/0").content
        return bool(tile) and Image.open(io.BytesIO(tile)).convert("L").getpixel((x, 125)) > 200

    everyone = (table.maelle, table.ilan, table.screen)
    assert [is_white(each, 100) for each in everyone] == [True, True, True]
    assert [is_white(each, 400) for each in everyone] == [True, False, False]


def test_a_map_in_preparation_stays_off_it(table):
    laid = maps.lay_map(table, shown=False)
    assert str(laid.pk) not in table.screen.everything()
    assert "board" not in str(soup(table.screen.get()).select("link, script"))
    table.gm.does("show_map", map=str(laid.pk))
    assert "data-read-only" in str(soup(table.screen.get()).select_one("#screen-map"))
    assert "Crypt" not in table.screen.everything()
