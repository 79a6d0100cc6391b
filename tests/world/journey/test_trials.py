"""Survival and orientation. To survival, Maëlle adds 3, Sacha 1, Ilan and Noé nothing."""

import re

import pytest

from tests.combat import fights
from tests.combat.playing import kinds
from tests.world.time.passing import (
    CORES,
    PARTY,
    alone,
    give,
    ids,
    never_hungry,
    said,
    scoring,
    skip,
    stock,
    time,
    wounds,
)

ON_COURSE = [10, 10]


def set_out(table, terrain="plains", **settings):
    table.gm.does("add_leg", terrain=terrain, km=500)
    table.gm.does("set_journey", **settings)


def edit_leg(table, **fields):
    table.gm.does("edit_leg", leg=table.gm.section("journey")["legs"][0]["id"], **fields)


def odds(table, name):
    shown = table.gm.section("odds_of_the_day")
    return shown.get(name) or next(each for each in shown["walkers"] if each["name"] == name)


def needed(table, name="Ilan"):
    return int(re.match(r"Successes needed: <b>(\d+)", odds(table, name)["why"])[1])


def scratches(table):
    return [wounds(table, name).get("scratch", 0) for name in PARTY]


def test_each_terrain_has_its_number(table):
    never_hungry(table)
    set_out(table)
    numbers = {"arctic": 8, "desert": 6, "mountains": 6, "hills": 5, "tundra": 5, "plains": 4}
    for terrain, number in (numbers | {"forest": 4, "jungle": 5, "swamp": 5}).items():
        edit_leg(table, terrain=terrain)
        assert needed(table) == number


def test_one_weather_feeds_both_tests(table):
    never_hungry(table)
    set_out(table)
    changes = {"clear": (0, -1), "poor": (1, 2), "terrible": (2, 4), "extreme": (4, 4)}
    for weather, (survival, orientation) in changes.items():
        table.gm.does("set_journey", weather=weather)
        assert (needed(table), needed(table, "orientation")) == (4 + survival, 3 + orientation)


def test_survival_is_filled_in_from_sheets_and_gear(table):
    set_out(table, "arctic")
    ilan = table.id("Ilan")
    for change, number in [
        (lambda: None, 9),
        (lambda: stock(table, 4, 0), 9),
        (lambda: stock(table, 4, 4), 6),
        (lambda: give(table, "Sacha", "Tent", "full_gear"), 6),
        (lambda: give(table, None, "Tarp", "partial_gear"), 5),
        (lambda: give(table, "Ilan", "Suit", "full_gear"), 4),
        (lambda: table.gm.does("edit_sheet", creature=ilan, clothes=3), 7),
        (lambda: table.gm.does("set_journey", bad_season=True, long_journey=1), 10),
        (lambda: edit_leg(table, toxic=4), 14),
        (lambda: table.gm.does("edit_sheet", creature=ilan, constitution=3), 13),
        (
            lambda: table.gm.does(
                "adjust_hp", creature=ilan, amount=1, way="lose", severity="wound"
            ),
            15,
        ),
    ]:
        change()
        assert needed(table) == number


def test_orientation_is_filled_in_from_gear_and_needs_at_least_one(table):
    set_out(table)
    assert (odds(table, "orientation")["who"], needed(table, "orientation")) == ("Noé", 3)
    give(table, "Ilan", "Beacon", "gps")
    assert needed(table, "orientation") == 2
    give(table, None, "Chart", "map")
    edit_leg(table, familiar=True)
    assert needed(table, "orientation") == 1
    table.gm.does("set_journey", navigator=table.id("Ilan"), weather="terrible")
    assert (odds(table, "orientation")["who"], needed(table, "orientation")) == ("Ilan", 4)
    table.gm.does("set_absent", creature=table.id("Ilan"), absent=True)
    assert (odds(table, "orientation")["who"], needed(table, "orientation")) == ("Noé", 5)


@pytest.mark.parametrize(("core", "chance"), [("2d10", "55%"), ("d20", "50%"), ("2d6", "63.7%")])
def test_the_odds_are_shown_first(table, core, chance):
    """Four successes: a total of 11, or half of 8d6, which is 163 in 256."""
    table.plays_on(core)
    never_hungry(table)
    set_out(table)
    assert odds(table, "Ilan")["odds"] == chance


@pytest.mark.parametrize(("core", "method"), [*((core, core) for core in CORES), ("d20", "2d6")])
def test_each_missing_success_is_a_scratch_and_three_at_most(table, core, method):
    table.plays_on(core)
    never_hungry(table, successes="core" if core == method else "pool")
    set_out(table, "hills")
    rolls = [(3, 4), (5, 3), (4, 0), (3, 1), (0, 0)]
    faces = [face for count, bonus in rolls for face in scoring(count, bonus, method)]
    table.gm.does("travel", faces=faces)
    assert scratches(table) == [0, 1, 2, 3]
    assert [table.hp(name) for name in PARTY] == [18, 14, 14, 9]
    assert not table.gm.section("journey")["is_lost"]
    assert not any("Needs" in each["text"] for each in table.ilan.journal())


def test_neither_hunger_nor_darkness_hinders_survival_but_a_status_does(table):
    alone(table, "Ilan")
    set_out(table)
    table.gm.does("set_light", light="dim")
    table.gm.does("set_days_without", creature=table.id("Ilan"), need="hunger", days=1)
    table.afflict("Ilan", "dazed")
    # Hunger does hinder orientation, hence its three dice.
    table.gm.does("travel", faces=[9, 9, 9, *scoring(4, bonus=-2)])
    assert wounds(table, "Ilan") == {"scratch": 1}


def test_one_guide_can_test_for_all(table):
    never_hungry(table, survivors="guide")
    set_out(table)
    table.gm.does("travel", faces=ON_COURSE + scoring(2, bonus=3))
    assert scratches(table) == [2, 2, 2, 2]


def test_only_part_of_the_party_may_be_tested(table):
    never_hungry(table)
    set_out(table)
    table.gm.does("travel", creatures=ids(table, "Noé"), faces=ON_COURSE + scoring(3))
    assert scratches(table) == [0, 0, 0, 1]


def test_players_can_roll_their_own_and_undo_takes_the_whole_day(table):
    never_hungry(table)
    set_out(table, "desert")
    day = table.gm.does("travel", ask=True, faces=ON_COURSE * 3)
    assert time(table) == (1, "16:00")
    assert "Desert" not in str(table.ilan.section("prompts"))
    answer = table.ilan.does("answer_prompt", prompt=fights.prompt(table.ilan), faces=scoring(4))
    assert scratches(table) == [0, 2, 0, 0]
    table.gm.does("correct", entry=answer["seq"], bonus=2)
    assert scratches(table) == [0, 1, 0, 0]
    table.gm.does("undo", entry=day["seq"])
    assert (time(table), scratches(table), table.maelle.section("prompts")) == (
        (1, "08:00"),
        [0] * 4,
        [],
    )


def test_a_day_spent_waiting_in_the_wild_is_tested_at_six(table):
    never_hungry(table)
    alone(table, "Ilan")
    set_out(table)
    table.gm.does("travel", faces=ON_COURSE * 2)
    assert "survival" not in kinds(skip(table, 25, faces=[]))
    assert "Ilan tests Survival · 1 scratch" in said(skip(table, 1, faces=scoring(3)))
    assert time(table) == (2, "18:00")
    table.gm.does("set_journey", outdoors=False)
    assert "survival" not in kinds(skip(table, 2, "day"))


def test_poor_weather_goes_by_the_name_that_each_table_gives_it(table):
    set_out(table, weather="poor")
    assert "poor weather" in odds(table, "Ilan")["why"]
    assert "bad weather" in odds(table, "orientation")["why"]
