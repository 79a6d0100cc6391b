"""A route of 10 cells of 2 km: 6 to the east, then 4 to the south."""

import json

import pytest

from campaign.board import masks
from tests.board.maps import change, lay_map
from tests.cast import soup

ROUTE = "100,50 700,50 700,450"


@pytest.fixture
def region(table):
    laid = lay_map(table, metres=2000)
    table.gm.does("lay_route", map=str(laid.pk), points=ROUTE)
    return laid


def route(person):
    return json.loads(json.dumps(person.section("route")))


def set_out(table, **journey):
    table.gm.does("add_leg", name="Ford", terrain="plains", km=10)
    table.gm.does("add_leg", name="Wreck", terrain="plains", km=30)
    table.gm.does("set_journey", **journey)


def test_a_journey_with_no_leg_is_offered_the_measured_one(table, region):
    form = soup(table.gm.get("part/route")).form
    assert form.button.text == "Add a leg of 20\u00a0km"
    table.gm.does("add_leg", terrain=form.option["value"], km=form.input["value"])
    assert table.gm.section("journey")["length"] == "20\u00a0km"
    assert soup(table.gm.get("part/route")).form is None


def test_the_marker_and_the_legs_go_by_their_share(table, region):
    set_out(table, shown=True, position=30)
    shown = route(table.ilan)
    assert shown["party"] == [700, 200]
    assert shown["stops"] == [
        {"at": [350, 50], "name": "Ford"},
        {"at": [700, 450], "name": "Wreck"},
    ]
    assert shown["walked"] == [[[100, 50], [700, 50], [700, 200]]]
    assert route(table.screen) == shown


def test_players_get_it_once_shown_and_only_what_they_believe(table, region):
    set_out(table, position=4, believed=20)
    assert (route(table.ilan), route(table.screen)) == (None, None)
    table.gm.does("set_journey", shown=True)
    assert (route(table.gm)["party"], route(table.gm)["truth"]) == ([600, 50], [200, 50])
    believed = route(table.ilan)
    table.gm.does("set_journey", position=8, believed=20)
    assert route(table.ilan) == believed
    assert believed["party"] == [600, 50]


def test_it_stops_at_the_fog(table, region):
    set_out(table, shown=True, position=30)
    west = masks.painted(masks.blank(region), region, "rectangle", [(0, 0), (500, 500)], 0, on=True)
    change(table, region, fog="painted", revealed=masks.encode(west))
    shown = route(table.ilan)
    (((start, end)),) = shown["lines"]
    assert (start, end) == ([100, 50], [pytest.approx(500, abs=3), 50])
    assert ([stop["name"] for stop in shown["stops"]], shown["party"]) == (["Ford"], None)


def test_a_route_of_one_point_has_no_length_and_one_of_none_is_erased(table, region):
    set_out(table, shown=True, position=30)
    table.gm.does("lay_route", map=str(region.pk), points="10,10")
    assert route(table.ilan)["party"] == [10, 10]
    assert "Tap the start" in table.gm.get("part/route")
    table.gm.does("lay_route", map=str(region.pk))
    assert route(table.ilan) is None


@pytest.mark.parametrize("points", ["0,0 1001,0", "nan,1", "1,1 " * 201, "here"])
def test_a_route_off_the_map_or_too_long_is_refused(table, region, points):
    assert table.gm.is_refused("lay_route", map=str(region.pk), points=points)
