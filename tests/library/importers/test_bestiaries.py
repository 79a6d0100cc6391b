"""Creatures from spreadsheets that were made for other games."""

import pytest

from tests.library.importers.reading import grid, read


def creatures(text, name="a.csv"):
    return [{"speed": 9} | each for each in read(text, name)["pack"]["creatures"]]


def test_a_bestiary_of_the_fifth_edition():
    hound, witch = creatures("bestiary-5e.csv")
    assert [(each["hp"], each["speed"]) for each in (hound, witch)] == [(19, 12), (44, 9)]
    assert hound["modifiers"] == {"str": 2, "agi": 1, "con": 2, "int": -4, "wil": 1, "cha": -2}
    assert (hound["armour_class"], witch["armour_class"]) == (13, 15)
    assert hound["notes"] == "Speed: 40 ft., swim 20 ft."


def test_bare_scores_and_feet_are_converted():
    rat, imp = creatures("scores-as-modifiers.csv")
    assert (rat["modifiers"], rat["speed"]) == ({"str": -2, "agi": 0, "wil": -3}, 9)
    assert (imp["defence"], imp["speed"]) == (1, 12)


@pytest.mark.parametrize(
    ("heading", "cell", "metres"),
    [
        ("Vitesse", "7,5", 7.5),
        ("Speed", "7.5 m", 7.5),
        ("Speed", "25ft", 7.5),
        ("Speed", "30", 9),
        ("Speed", "12", 12),
        ("Speed (m)", "30", 30),
        ("Speed (ft.)", "10", 3),
        ("Speed", "0 ft., fly 50 ft. (hover)", 15),
        ("Move", "120' (40')", 12),
        ("Déplacement", "4 cases", 6),
        ("Vitesse", "10,50 m, nage 6 m", 10.5),
    ],
)
def test_speeds(heading, cell, metres):
    [wolf] = creatures(f"Name;HP;{heading}\nWolf;9;{cell}")
    assert wolf["speed"] == metres


@pytest.mark.parametrize("cell", ["7.5E+00", "1,000", "40 km/h", "+10", "-3"])
def test_a_speed_that_is_no_plain_distance_is_named(cell):
    [remark] = read(f"Name;HP;Speed\nWolf;9;{cell}", "a.csv")["remarks"]
    assert remark == "A part of “Wolf” is left out. Line 2, column Speed: It must be a number."


def test_missing_hit_points_get_a_remark():
    remarks = read("Name;HP\nWolf;9\nBear;", "a.csv")["remarks"]
    assert remarks == ["With no hit points given, these get 12: Bear."]


@pytest.mark.parametrize("cell", ["19", "19 HP", "19 (3d8+6)", "3d8 + 6", "3d8+6 (19)", "12/19"])
def test_hit_points(cell):
    assert creatures(f"Name;HP\nWolf;{cell}")[0]["hp"] == 19


@pytest.mark.parametrize(
    ("headings", "cells", "modifiers"),
    [
        ("STR;DEX", "7;-1", [7, -1]),
        ("STR;DEX", "+6;+8", [6, 8]),
        ("STR;DEX", "3;4", [3, 4]),
        ("STR;DEX", "3;14", [-4, 2]),
        ("STR;DEX", "8 (−1);3 (-4)", [-1, -4]),
        ("STR mod;DEX mod", "7;8", [7, 8]),
        ("STR score;DEX score", "3;4", [-4, -3]),
    ],
)
def test_scores_are_told_from_modifiers(headings, cells, modifiers):
    [wolf] = creatures(f"Name;HP;{headings}\nWolf;9;{cells}")
    assert list(wolf["modifiers"].values()) == modifiers


def test_a_file_in_our_own_terms_keeps_its_metres():
    [drake] = creatures("Name,HP,Defence,STR,Speed\nDrake,40,3,5,30")
    assert (drake["defence"], drake["modifiers"], drake["speed"]) == (3, {"str": 5}, 30)


@pytest.mark.parametrize(
    ("heading", "cell"), [("AC", "15 (leather)"), ("CA", "4 [15]"), ("Armor", "15")]
)
def test_an_armour_class_and_an_attack_play_as_printed_on_d20(heading, cell):
    text = f"Name;HP;{heading};STR;DEX;To hit;Damage\nOrc;9;{cell};16;12;+5;9 (1d12 + 3) slashing"
    [orc] = creatures(text)
    [axe] = orc["gear"]
    assert (orc["armour_class"], axe["to_hit"], axe["dice"], axe["whole_damage"]) == (
        15,
        5,
        "1d12 + 3",
        True,
    )


def test_a_faulty_line_or_cell_is_named_and_the_rest_is_taken():
    text = (
        "Name;HP;STR;Speed;Damage;Carries\nBear;9;1;varies;by weapon;Moon\n"
        "Wolf;lots;1\nBear;4\n;5\nRat;2;1;3;1d4;;extra\nOwl;3"
    )
    assert creatures(text) == [
        {"key": "bear", "name": "Bear", "hp": 9, "modifiers": {"str": 1}, "speed": 9}
        | {"gear": [{"name": "Attack", "kind": "melee"}]},
        {"key": "owl", "name": "Owl", "hp": 3, "speed": 9},
    ]
    assert sorted(remark.split(":")[0] for remark in read(text, "a.csv")["remarks"]) == [
        "A part of “Bear” is left out. Line 2, column Carries",
        "A part of “Bear” is left out. Line 2, column Damage",
        "A part of “Bear” is left out. Line 2, column Speed",
        "Line 5, column Name",
        "“Bear” is left out. Line 4",
        "“Rat” is left out. Line 6",
        "“Wolf” is left out. Line 3, column HP",
    ]


def test_creatures_in_a_markdown_table_beside_a_random_table():
    bestiary = grid("Name|HP|AC", "**Rat**|2|11", "Orc|15|13")
    assert [each["name"] for each in creatures(bestiary, "a.md")] == ["Rat", "Orc"]
    found = read(f"{bestiary}\n# Sky\n{grid('d2|Sky', '1|Rain', '2|Fog')}")
    assert [each["name"] for each in found["tables"]] == ["Sky"]
    assert [each["hp"] for each in found["pack"]["creatures"]] == [2, 15]
