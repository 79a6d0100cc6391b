"""Preparing, showing, editing and removing maps."""

import pytest

from campaign.board.maps import limits
from campaign.models import Map
from tests.board.map_examples import added
from tests.cast import soup
from tests.table.watchers import OpenPage


def listed(gm):
    return [(each["name"], each["shown"], bool(each["settings"])) for each in gm.section("maps")]


def test_one_map_is_prepared_while_another_is_shown(table):
    gm, ilan = table.gm, table.ilan
    first = added(table, name="", columns=12, rows=7)
    assert (gm.section("map")["width"], gm.section("map")["height"]) == (1200, 700)
    assert ilan.section("map") is None
    gm.does("show_map", map=first)
    assert (gm.heard, ilan.heard) == ("The players see the map Map 1", "The GM shows a map")
    assert gm.is_refused("show_map", map=first) == "This is already done."

    second = added(table, name="")
    assert (gm.section("map")["id"], ilan.section("map")["id"]) == (second, first)
    assert listed(gm) == [("Map 2", False, True), ("Map 1", True, False)]
    assert second not in ilan.everything()
    assert gm.is_refused("hide_map", map=second) == "This is already done."
    gm.does("open_map", map=first)
    gm.does("hide_map", map=first)
    assert (gm.section("map")["id"], ilan.section("map")) == (first, None)


def test_removing_the_shown_map_and_undoing_it(table):
    shown = added(table)
    table.gm.does("show_map", map=shown)
    removed = table.gm.does("remove_map", map=shown)
    assert table.gm.section("maps") is table.ilan.section("map") is None
    assert "not at the table any more" in table.gm.is_refused("show_map", map=shown)
    table.gm.does("undo", entry=removed["seq"])
    assert table.ilan.section("map")["id"] == shown


@pytest.mark.parametrize(("fog", "said"), [("painted", "reveal a part"), ("sight", "are placed")])
def test_the_gm_is_warned_of_a_map_that_is_all_fog(table, fog, said):
    dark = added(table)
    table.gm.does("edit_map", map=dark, fog=fog)
    assert said in table.gm.does("show_map", map=dark)["warnings"][0]


def test_columns_give_the_cell_and_only_what_is_sent_changes(table):
    edited = added(table)
    table.gm.does("edit_map", map=edited, columns="37,5", metres="2,5")
    assert list(Map.objects.values_list("cell", "metres", "grid_drawn")) == [(80, 2.5, True)]
    # Columns of hexagons 100 apart have their centres 115.47 apart.
    table.gm.does("edit_map", map=edited, columns=30, grid="hex_columns")
    assert Map.objects.get().cell == pytest.approx(115.47, abs=0.01)
    page = OpenPage(table.gm, tabs=["board"], fragments=[]).panels.text
    assert soup(page).select_one("#map-list [name=columns]")["value"] == "30"


@pytest.mark.parametrize(
    "fields",
    [
        *({"cell": value} for value in (0, -5, 5.9, 4000, "nan", "inf", "")),
        *({"columns": value} for value in (0, 501, "many")),
        *({"metres": value} for value in (0, 10**6)),
        *({"offset_x": "1e999"}, {"name": " "}, {"grid": "triangles"}, {"light": "blinding"}),
    ],
    ids=str,
)
def test_settings_have_bounds(table, fields):
    refused = table.gm.tries("edit_map", map=added(table), **fields)
    assert (refused.status_code, [refused.json()["field"]]) == (400, list(fields))


def test_limits_of_a_new_map(table, monkeypatch):
    assert "500" in table.gm.is_refused("add_map", columns=501)
    assert "base64" in table.gm.is_refused("add_map", file="é")
    assert table.gm.tries("add_map", upload="../veillee").json()["field"] == "upload"
    monkeypatch.setattr(limits, "MAX_MAPS", 1)
    added(table)
    assert "at most 1 maps" in table.gm.is_refused("add_map")


def test_the_uploader_comes_with_its_tab_and_to_the_gm_alone(table):
    assert 'id="map-file"' not in table.gm.get()
    assert "map_upload" not in table.ilan.get()
    assert "map_upload" in table.gm.get("part/new-map")
    assert table.ilan.client.get(f"{table.ilan.home}part/new-map").status_code == 404
