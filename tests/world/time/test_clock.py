import pytest

from campaign.models import Entry
from tests.cast import game_state
from tests.combat import fights
from tests.combat.playing import kinds
from tests.world.time.passing import (
    PARTY,
    give,
    go_on,
    ids,
    never_hungry,
    proposals,
    refused_in_both_languages,
    said,
    seconds,
    skip,
    stock,
    time,
)

HOUR = 3600


def dues(table):
    lines = table.gm.section("dues")
    return [(each["when"].replace("\u00a0", " "), each["what"], each["who"]) for each in lines]


def test_skips_by_duration_and_to_a_time_of_day(table):
    never_hungry(table)
    assert time(table) == (1, "08:00")
    assert said(skip(table, 90, "minute")) == "1 h 30 min later: Day 1 · 09:30"
    table.gm.does("skip_time", to="dusk")
    assert time(table) == (1, "20:00")
    table.gm.does("skip_time", to="dawn")
    assert table.ilan.section("clock")["date"] == "Day 2 · 06:00"
    table.gm.does("skip_time", to="dawn")
    assert time(table) == (3, "06:00")
    assert table.ilan.heard == "1 day later: Day 3 · 06:00"


def test_a_round_is_six_seconds_and_the_last_one_counts(table):
    fights.start(table)
    fights.following(table, 5)
    assert seconds(table) == 0
    last = fights.next_turn(table)
    assert seconds(table) == 6
    table.gm.does("undo", entry=last["seq"])
    assert seconds(table) == 0
    fights.next_turn(table)
    table.gm.does("end_fight")
    assert seconds(table) == 12


def test_a_night_of_rest_moves_the_clock_to_dawn(table):
    stock(table, 20, 20)
    table.gm.does("call_night", script="quiet")
    assert time(table) == (1, "20:00")
    table.gm.does("dawn", with_rest=True)
    assert time(table) == (2, "06:00")


def test_a_skip_through_a_night_in_camp_stops_at_dawn(table):
    never_hungry(table)
    table.gm.does("make_camp")
    assert "dawn" in kinds(skip(table, 3, "day"))
    assert time(table) == (2, "06:00")


def test_a_skip_stops_at_the_first_decision_and_goes_on_from_there(table):
    stock(table, 99, 8)
    stopped = skip(table, 3, "day")
    assert time(table) == (3, "08:00")
    assert "Warning: no water for tomorrow" in said(stopped)
    assert "Stopped for your decision, with 1 day to go." in said(stopped)
    assert table.gm.section("clock")["left"] == "1 day"
    assert "Stopped" not in table.ilan.heard
    assert "left" not in table.ilan.section("clock")

    stock(table, 99, 99)
    go_on(table)
    assert (time(table), table.gm.section("clock")["left"]) == ((4, "08:00"), "")
    assert "already passed" in table.gm.is_refused("skip_time", to="goal")


def test_the_rest_of_a_stopped_skip_can_be_dropped(table):
    stock(table, 99, 8)
    skip(table, 3, "day")
    table.gm.does("drop_skip")
    assert (time(table), table.gm.section("clock")["left"]) == ((3, "08:00"), "")
    assert "already passed" in table.gm.is_refused("drop_skip")


@pytest.mark.parametrize("at_zero", ["down", "dead"])
def test_no_skip_kills(table, at_zero):
    table.gm.does("set_options", at_zero=at_zero)
    table.gm.does("irradiate", creatures=ids(table, "Ilan", "Prowler 1"), source="fallout_5_days")
    table.afflict("Prowler 2", "paralysed", degree="breathless")
    table.gm.does("cut_air", creatures=ids(table, "Noé"))
    for _skip in range(12):
        skip(table, 1, "year")
    assert not any(table.creature(name).dead for name in (*PARTY, "Prowler 1", "Prowler 2"))
    assert len(proposals(table)) == 5


def test_a_very_long_skip_pauses_and_can_be_taken_up(table, monkeypatch):
    monkeypatch.setattr("campaign.creatures.timers.passage.MAX_STEPS", 3)
    stock(table, 99, 99)
    for days, name in enumerate(PARTY, 1):
        table.afflict(name, "dazed", minutes=days * 24 * 60)
    skip(table, 1, "year")
    assert (time(table), table.gm.section("clock")["left"]) == ((4, "08:00"), "362 days")


def test_the_gm_alone_sees_what_is_due_and_can_go_to_it(table):
    stock(table, 20, 20)
    table.afflict("Ilan", "dazed", minutes=30)
    table.gm.does("irradiate", creatures=ids(table, "Noé"), source="reactor_room")
    table.gm.does("light_torch", item=give(table, "Maëlle", "Torch", "light"), lit=True)
    assert dues(table)[:4] == [
        ("in 30 min", "Ends: Dazed", "Ilan"),
        ("in 1 h", "Burns out: Torch", "Maëlle"),
        ("in 2 h", "Radiation: level 1", "Noé"),
        ("in 1 day", "Meal", "Everyone"),
    ]
    assert table.ilan.section("dues") == []
    table.gm.does("skip_time", to="next")
    assert (time(table), fights.statuses(table, "Ilan")) == ((1, "08:30"), [])


def test_statuses_end_on_the_clock_and_do_not_tick(table):
    never_hungry(table)
    table.afflict("Ilan", "dazed", turns=3)
    table.afflict("Ilan", "knocked_out", until="day")
    table.afflict("Ilan", "burning", minutes=10)
    answer = skip(table, 2, "round")
    assert answer["warnings"] == ["Ilan (Burning) loses no hit points during a skip."]
    assert fights.statuses(table, "Ilan") == [("dazed", 1), ("knocked_out", 0), ("burning", 0)]
    skip(table, 21)
    assert (fights.statuses(table, "Ilan"), table.hp("Ilan")) == ([("knocked_out", 0)], 15)
    skip(table, 1)
    assert fights.statuses(table, "Ilan") == []


def test_in_a_fight_a_turn_is_counted_once_and_minutes_run_too(table):
    table.afflict("Sacha", "dazed", turns=3)
    table.afflict("Sacha", "muted", minutes=1)
    skip(table, 1, "round")
    fights.start(table)
    fights.following(table, 6)
    timers = [(each.turns, each.seconds) for each in table.creature("Sacha").current_afflictions]
    assert timers == [(1, 0), (0, 48)]


def test_undo_moves_the_clock_back_with_all_that_it_caused(table):
    stock(table, 4, 4)
    table.afflict("Ilan", "dazed", minutes=30)
    before = game_state(table)
    table.gm.does("undo", entry=skip(table, 5, "day")["seq"])
    assert (game_state(table), time(table)) == (before, (1, "08:00"))


def test_a_long_skip_records_each_row_once(table):
    stock(table, 99, 99)
    rows = ["campaign.clock", *["campaign.creature"] * 4, *["campaign.item"] * 2]
    changes = Entry.objects.get(seq=skip(table, 3, "day")["seq"]).changes
    assert sorted(change["model"] for change in changes) == rows


def test_undoing_an_earlier_skip_takes_off_only_its_time(table):
    first = skip(table, 2)
    skip(table, 3)
    table.gm.does("undo", entry=first["seq"])
    assert (time(table), table.creature("Ilan").thirst) == ((1, "11:00"), 3 * HOUR)


def test_setting_the_clock_only_moves_its_hands(table):
    table.gm.does("set_clock", day=12, time="21h30")
    assert (time(table), table.creature("Ilan").hunger) == ((12, "21:30"), 0)


def test_time_stands_still_for_an_absent_character(table):
    stock(table, 9, 9)
    ilan = table.id("Ilan")
    table.afflict("Ilan", "dazed", minutes=30)
    table.gm.does("irradiate", creatures=[ilan], source="reactor_room")
    table.gm.does("risk_contagion", creatures=[ilan], disease="lantern_rot", certain=True)
    table.gm.does("light_torch", item=give(table, "Ilan", "Torch", "light"), lit=True)
    table.gm.does("set_absent", creature=ilan, absent=True)

    def his_rows():
        rows = game_state(table).values()
        return [row for row in rows if ilan in (str(row["id"]), str(row.get("creature_id")))]

    before = his_rows()
    assert "3 rations of food" in said(skip(table, 1, "day"))
    assert his_rows() == before
    table.gm.does("set_absent", creature=ilan, absent=False)
    assert dues(table)[0] == ("in 30 min", "Ends: Dazed", "Ilan")


def test_an_absent_fighter_has_no_turn_and_their_statuses_wait(table):
    table.afflict("Ilan", "dazed", turns=3)
    fights.start(table)
    fights.next_turn(table)
    table.gm.does("set_absent", creature=table.id("Ilan"), absent=True)
    assert "Ilan" not in fights.following(table, 6)
    assert fights.statuses(table, "Ilan") == [("dazed", 2)]


def test_a_skip_for_part_of_the_party_goes_on_for_the_same_part(table):
    answer = skip(table, 36, creatures=ids(table, "Ilan", "Noé"))
    assert "Only for Ilan, Noé." in said(answer)
    go_on(table)  # From the warning to the first stage of thirst.
    go_on(table)
    assert [table.creature(name).thirst // HOUR for name in PARTY] == [0, 36, 0, 36]


def test_bad_input_is_refused_with_its_cause(table):
    before = game_state(table)
    for action, fields, cause in [
        ("skip_time", {"amount": 0}, "Duration: "),
        ("skip_time", {"amount": 10_000}, "9999"),
        ("skip_time", {"amount": "soon"}, "whole number"),
        ("skip_time", {"unit": "week"}, "Unit: "),
        ("skip_time", {"to": "noon"}, "Until: "),
        ("skip_time", {"creatures": ids(table, "Prowler 1")}, "not at the table"),
        ("set_clock", {"day": 0, "time": "08:00"}, "Day: "),
        ("set_clock", {"day": 1, "time": "25:00"}, "valid time"),
        ("set_absent", {"creature": table.id("Ilan"), "absent": False}, "already done"),
    ]:
        assert cause in refused_in_both_languages(table.gm, action, **fields)
    assert game_state(table) == before
    never_hungry(table, night=False)
    assert table.gm.is_refused("skip_time", to="next") == "Nothing is due."


def test_food_and_water_share_a_line_until_they_fall_due_apart(table):
    stock(table)
    assert [what for _when, what, _who in dues(table)].count("Meal") == 1
    skip(table, 2)
    table.gm.does("take_meal", creatures=ids(table, *PARTY), need="thirst")
    assert dues(table)[:2] == [
        ("in 22 h", "Meal (food)", "Everyone"),
        ("in 1 day", "Meal (water)", "Everyone"),
    ]
