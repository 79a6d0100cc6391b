import pytest

from campaign.models import Journey
from tests.cast import game_state, sole
from tests.combat.playing import kinds
from tests.world.time.passing import (
    PARTY,
    alone,
    ids,
    never_hungry,
    refused_in_both_languages,
    said,
    scoring,
    seed_the_dice,
    skip,
    stock,
    time,
)

# Noé has INT +3 and Orientation +1. With Maëlle's compass, 3 successes are needed.
ASTRAY, ON_COURSE = scoring(2, bonus=4), scoring(3, bonus=4)
UNHARMED = [10, 10] * 4


@pytest.fixture
def easy(table):
    never_hungry(table, survival=False)
    return table


def add_leg(table, km, terrain="plains", /, **edits):
    table.gm.does("add_leg", terrain=terrain, km=km)
    leg = table.gm.section("journey")["legs"][-1]["id"]
    if edits:
        table.gm.does("edit_leg", leg=leg, **edits)
    return leg


def km(table):
    """Truly, and as the party believes."""
    journey = sole(Journey, table)
    return journey.position / 1000, journey.believed / 1000


@pytest.mark.parametrize(
    ("pace", "hour", "day", "ends"),
    [("fast", 6, 45, "15:30"), ("normal", 4.5, 36, "16:00"), ("slow", 3, 27, "17:00")],
)
def test_hours_add_up_to_the_days_figure_and_no_more(easy, pace, hour, day, ends):
    add_leg(easy, 500)
    easy.gm.does("set_journey", pace=pace)
    easy.gm.does("travel", hours=1)
    assert (km(easy), time(easy)) == ((hour, hour), (1, "09:00"))
    easy.gm.does("travel", hours=12)
    assert (km(easy), time(easy)) == ((day, day), (1, ends))


def test_the_next_march_sets_out_at_dawn(easy):
    add_leg(easy, 500)
    easy.gm.does("travel")
    easy.gm.does("travel")
    assert (km(easy), time(easy)) == ((72, 72), (2, "14:00"))
    assert easy.ilan.heard == (
        "The party travels · 36 km · 8 h on the move, pace: normal. · Day 2 · 14:00 · 428 km to go."
    )


def test_a_march_by_night_counts_for_its_day(easy):
    add_leg(easy, 500)
    easy.gm.does("set_clock", day=1, time="00:00")
    easy.gm.does("set_journey", pace="fast")
    easy.gm.does("travel", hours=5)
    easy.gm.does("set_journey", pace="slow")
    easy.gm.does("travel")
    assert (km(easy), time(easy)) == ((57, 57), (2, "15:00"))


@pytest.mark.parametrize(
    ("terrain", "edits", "covered"),
    [
        ("swamp", {}, 18),
        ("swamp", {"difficult": False}, 36),
        ("plains", {"crawling": True}, 18),
        ("plains", {"terrain": "mountains", "crawling": True}, 9),
    ],
)
def test_hard_going_halves_the_distance(easy, terrain, edits, covered):
    add_leg(easy, 500, terrain, **edits)
    easy.gm.does("travel", hours=24)
    assert km(easy) == (covered, covered)


def test_a_day_crosses_legs_and_ends_on_arrival(easy):
    add_leg(easy, 9, "swamp")
    add_leg(easy, "22,5", name="The ship")
    easy.gm.does("travel")
    assert km(easy) == (27, 27)
    assert "The party arrives · The ship · 4.5 km" in said(easy.gm.does("travel"))
    assert (time(easy), easy.ilan.section("journey")["arrived"]) == ((2, "07:00"), True)
    assert "end of its route" in easy.gm.is_refused("travel")


def test_a_fast_pace_costs_five_of_passive_perception(easy):
    add_leg(easy, 9)
    for pace, perception in (("normal", 12), ("fast", 7)):
        easy.gm.does("set_journey", pace=pace)
        assert easy.gm.section("odds_of_the_day")["walkers"][0]["perception"] == perception


def test_the_route_shows_to_players_once_they_set_out(easy):
    add_leg(easy, 72)
    assert easy.ilan.section("journey") == {}
    easy.gm.does("travel")
    shown = easy.ilan.section("journey")
    assert (shown["marker"], shown["covered"]) == ("50.00%", "36\u00a0km")
    assert easy.ilan.section("odds_of_the_day") is None


def test_changing_a_leg_behind_the_party_does_not_move_it(easy):
    first, second = add_leg(easy, 10), add_leg(easy, 50, "desert")
    add_leg(easy, 50, "hills")
    easy.gm.does("set_journey", position=30, believed=40)
    easy.gm.does("edit_leg", leg=first, km=15)
    assert km(easy) == (35, 45)
    easy.gm.does("edit_leg", leg=first, archived=True)
    assert km(easy) == (20, 30)
    easy.gm.does("edit_leg", leg=second, km=25)
    assert km(easy) == (20, 25)
    easy.gm.does("edit_leg", leg=second, archived=True)
    assert km(easy) == (0, 0)


def test_legs_are_reordered_and_cleared(easy):
    add_leg(easy, 10)
    add_leg(easy, 10, "desert", earlier=True)
    assert [leg["terrain"] for leg in easy.gm.section("journey")["legs"]] == ["desert", "plains"]
    easy.gm.does("travel", hours=1)
    easy.gm.does("clear_route")
    assert (km(easy), easy.ilan.section("journey")) == ((0, 0), {})


def test_a_lost_party_covers_half_and_is_not_told(table):
    never_hungry(table)
    add_leg(table, 100)
    answer = table.gm.does("travel", faces=ASTRAY + UNHARMED)
    assert km(table) == (18, 36)
    assert "truly 18 km, and 18 km behind their reckoning" in said(answer)
    assert "The party travels · 36 km" in table.ilan.heard
    table.gm.does("travel", faces=ON_COURSE + UNHARMED)
    assert km(table) == (54, 72)
    table.gm.does("reveal_position")
    assert (km(table), table.ilan.section("journey")["covered"]) == ((54, 54), "54\u00a0km")


def test_a_lost_party_does_not_arrive_when_it_should(table):
    never_hungry(table)
    add_leg(table, 27)
    table.gm.does("travel", faces=ASTRAY + UNHARMED)
    assert "You should be there by now" in table.ilan.heard
    assert not table.ilan.section("journey")["arrived"]
    table.gm.does("travel", faces=ON_COURSE + UNHARMED)
    assert (km(table), time(table)) == ((27, 27), (2, "08:00"))


def test_a_lost_party_set_down_at_the_end_knows_it(table):
    never_hungry(table)
    add_leg(table, 100)
    table.gm.does("travel", faces=ASTRAY + UNHARMED)
    table.gm.does("set_journey", position=50)
    assert km(table) == (50, 36)
    table.gm.does("set_journey", position=100)
    assert km(table) == (100, 100)


def test_the_keypad_names_each_test_of_the_day(table):
    add_leg(table, 100)
    asked = [table.gm.tries("travel", faces=faces).json()["asking"] for faces in ([], ON_COURSE)]
    assert asked == ["Noé · Orientation", "Maëlle · Survival"]


@pytest.mark.parametrize("edit", ["archived", "earlier"])
def test_undo_names_a_leg_removed_or_moved_and_not_the_march_before(easy, edit):
    add_leg(easy, 100)
    leg = add_leg(easy, 10, "desert")
    easy.gm.does("travel")
    easy.gm.does("edit_leg", leg=leg, **{edit: True})
    assert "The journey changes" in easy.gm.section("undo")["title"]


def test_the_tests_come_once_a_day(table):
    never_hungry(table)
    add_leg(table, 100)
    table.gm.does("travel", hours=2, faces=ASTRAY + UNHARMED)
    assert kinds(table.gm.does("travel", hours=2, faces=[])) == ["march"]
    assert km(table) == (9, 18)


def test_a_warning_stops_the_march_where_it_is(table):
    table.gm.does("set_options", survival=False)
    stock(table, 99, 4)
    add_leg(table, 100)
    table.gm.does("travel")
    assert "needs your attention" in said(table.gm.does("travel"))
    assert (km(table), time(table)) == ((45, 45), (2, "08:00"))
    table.gm.does("travel")
    assert km(table) == (72, 72)


def test_the_gm_is_warned_of_whoever_cannot_walk(easy):
    add_leg(easy, 100)
    easy.afflict("Ilan", "immobilised")
    assert easy.gm.does("travel")["warnings"] == ["Ilan cannot do this: Immobilised."]


def test_a_long_trip_is_one_step_with_its_meals_and_rests(table):
    stock(table, 40, 40)
    add_leg(table, 108 + 9)
    table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=10, way="lose")
    before = game_state(table)
    answer = table.gm.does("travel_far", untested=True, faces=[1, 6, 1, 1] * 3)
    assert (km(table), time(table), table.hp("Ilan")) == ((117, 117), (4, "08:00"), 14)
    loud = [each["kind"] for each in answer["entries"] if not each["quiet"]]
    assert sorted(loud) == ["march", "meals", "rests"]
    assert "12 rations of food" in said(answer)
    table.gm.does("undo", entry=answer["seq"])
    assert game_state(table) == before


def test_a_summed_trip_is_the_same_as_its_days(table, monkeypatch):
    table.gm.does("set_options", night=False)
    stock(table, 40, 40)
    add_leg(table, 500, "desert")
    seed_the_dice(monkeypatch, 1)
    trip = table.gm.does("travel_far", days=3)
    summed = game_state(table)
    table.gm.does("undo", entry=trip["seq"])
    seed_the_dice(monkeypatch, 1)
    for _day in range(3):
        table.gm.does("travel")
    assert "hardships" in kinds(trip)
    assert game_state(table) == summed


@pytest.mark.parametrize("at_zero", ["down", "dead"])
def test_a_trip_stops_at_the_end_of_the_day_that_fells_someone(table, at_zero):
    table.gm.does("set_options", night=False, at_zero=at_zero)
    stock(table, 40, 40)
    alone(table, "Noé")
    add_leg(table, 500, "hills")
    table.gm.does("adjust_hp", creature=table.id("Noé"), amount=4, way="set")
    table.gm.does("travel_far", faces=[10, 10, 1, 1] * 2)
    assert (km(table), time(table), table.hp("Noé")) == ((72, 72), (2, "14:00"), 0)
    assert not table.creature("Noé").dead


def test_modules_can_be_switched_off(table):
    never_hungry(table)
    leg = add_leg(table, 100)
    table.gm.does("set_journey", outdoors=True, position=5, believed=9)
    table.gm.does("set_options", travel=False)
    assert "survival" not in kinds(skip(table, 2, "day"))
    for action, fields in {
        "add_leg": {"terrain": "plains", "km": 1},
        "edit_leg": {"leg": leg, "km": 1},
        "set_journey": {"pace": "fast"},
        **{name: {} for name in ("travel", "travel_far", "reveal_position", "clear_route")},
    }.items():
        assert "switched off" in table.gm.is_refused(action, **fields)


def test_a_party_that_is_all_absent_breaks_nothing(table):
    add_leg(table, 100)
    for name in PARTY:
        table.gm.does("set_absent", creature=table.id(name), absent=True)
    table.gm.does("travel_far", days=2)
    assert table.gm.get(tab="travel")


def test_bad_input_is_refused_with_its_cause(table):
    assert "Add a leg" in refused_in_both_languages(table.gm, "travel")
    leg = add_leg(table, 10)
    for action, fields, cause in [
        ("add_leg", {"terrain": "moon", "km": 1}, "“moon” is not one of: plains"),
        ("add_leg", {"terrain": "plains", "km": 0}, "Distance (km): "),
        ("add_leg", {"terrain": "plains", "km": "inf"}, "Enter a number"),
        ("edit_leg", {"leg": leg, "toxic": 1}, "Toxic terrain: "),
        ("edit_leg", {"leg": leg, "km": ""}, "required"),
        ("set_journey", {"pace": "gallop"}, "Pace: "),
        ("set_journey", {"weather": ""}, "Weather: "),
        ("set_journey", {"navigator": table.id("Hollow")}, "not at the table"),
        ("travel", {"hours": 25}, "24"),
        ("travel", {"creatures": ids(table, "Hollow")}, "not at the table"),
        ("travel_far", {"days": 101}, "100"),
        ("reveal_position", {}, "knows where it is"),
    ]:
        assert cause in refused_in_both_languages(table.gm, action, **fields)


@pytest.mark.parametrize(("pace", "metres"), [("fast", 1200), ("normal", 900), ("slow", 600)])
def test_a_march_of_minutes_reads_its_own_column(easy, pace, metres):
    add_leg(easy, 0.3, "swamp")
    add_leg(easy, 50)
    easy.gm.does("set_journey", pace=pace)
    assert 'id="travel-own-minutes"' in easy.gm.get(tab="travel")
    easy.gm.does("travel", minutes=10)
    assert (km(easy)[0], time(easy)) == ((metres - 300) / 1000, (1, "08:10"))


def test_a_late_march_stops_at_dusk_unless_the_gm_gives_it_hours(easy):
    add_leg(easy, 500)
    easy.gm.does("set_clock", day=1, time="18:00")
    assert easy.gm.section("journey")["reach"] == "9\u00a0km"
    easy.gm.does("travel")
    assert (km(easy), time(easy)) == ((9, 9), (1, "20:00"))
    easy.gm.does("travel", hours=1, minutes=20)
    assert (km(easy), time(easy)) == ((15, 15), (1, "21:20"))
