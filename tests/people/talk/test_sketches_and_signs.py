import pytest

from campaign.people.talk.signs import GRID, MAX_POINTS, SIGNS
from tests.cast import soup
from tests.people.talk.examples import STROKES


def sketches(person):
    return soup(person.get()).select("#feed [data-kind=sketch] svg")


def test_a_sketch_is_drawn_by_the_server_and_named(table):
    table.maelle.does("send_sketch", strokes=STROKES)
    [drawing] = sketches(table.ilan)
    assert drawing.path["d"] == "M10,10 90,40 240,0h0M50,50h0"
    assert (drawing["role"], drawing["aria-label"]) == ("img", "Sketch: Maëlle")
    assert (table.ilan.heard, table.ilan.journal()[-1]["strokes"]) == ("Maëlle draws", STROKES)


def test_a_private_sketch_reaches_its_reader_alone(table):
    table.maelle.does("send_sketch", strokes=STROKES, audience="gm")
    assert table.gm.heard == "Maëlle draws for the GM"
    table.gm.does("send_sketch", strokes=STROKES, to=table.maelle.id)
    assert table.maelle.heard == "The GM draws for Maëlle"
    assert "90,40" not in table.ilan.everything()
    assert "no field" in table.ilan.is_refused("send_sketch", strokes="1,1", to=table.maelle.id)


def test_an_undone_sketch_leaves_the_players_screens(table):
    table.gm.does("undo", entry=table.maelle.does("send_sketch", strokes=STROKES)["seq"])
    assert "90,40" not in table.ilan.everything()
    assert len(sketches(table.gm)) == 1


def test_only_points_on_the_grid_are_taken(table):
    markup = ['1,1"/><script>', "<svg/>", "M1,1L2,2"]
    misshapen = ["1", "1,1;", "1,1  2,2", "1,1,1", "1,1\n", "1.5,2", "-1,2", "١,٢", f"{GRID + 1},0"]
    for strokes in markup + misshapen:
        assert "from 0 to 240" in table.maelle.is_refused("send_sketch", strokes=strokes)
    assert "required" in table.maelle.is_refused("send_sketch", strokes="")
    assert "required" in table.maelle.is_refused("send_sketch")


def test_the_limit_on_points_is_exact_and_stated(table):
    table.maelle.does("send_sketch", strokes=" ".join([f"{GRID},{GRID}"] * MAX_POINTS))
    for strokes in (";".join(["1,1"] * (MAX_POINTS + 1)), "1" * 1_000_000):
        assert "at most 1500 points" in table.maelle.is_refused("send_sketch", strokes=strokes)


def test_every_sign_has_its_own_icon_and_word(table):
    offered = soup(table.maelle.get("part/signs")).select("button")
    for button in offered:
        table.maelle.does("send_sign", sign=button["value"])
        assert table.ilan.heard == f"Maëlle signs · {button.get_text(strip=True)}"
    icons = {path["d"] for path in soup(table.ilan.get()).select("[data-kind=sign] path")}
    assert len(icons) == len(offered) == len(SIGNS)
    assert "valid choice" in table.maelle.is_refused("send_sign", sign="wink")


@pytest.mark.parametrize(
    ("name", "fields"), [("send_sign", {"sign": "run"}), ("send_sketch", {"strokes": STROKES})]
)
def test_a_players_quiet_talk_stays_off_the_gms_undo_button(table, name, fields):
    rolled = table.gm.does("roll", expression="d6")["seq"]
    table.maelle.does(name, **fields)
    assert table.gm.section("undo")["seq"] == rolled
