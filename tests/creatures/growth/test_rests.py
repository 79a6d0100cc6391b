"""Resources, short rests and the night's rest."""

from campaign.models import Clock
from rules.durations import DAY, HOUR
from tests.cast import sole, soup
from tests.creatures.growth.heroes import left, loses, resource, said, sheet, spec

FULL = {"Level 1": 2, "Trick": 1, "Luck": 1, "Arrows": 20, "Hit dice": 2}


def spend_one_of_each(table):
    for each in sheet(table, "Ysolde")["resources"]:
        table.ysolde.does("adjust_resource", resource=each["id"], by=-1)


def still_spent(table):
    return {name for name, amount in left(table).items() if amount < FULL[name]}


def test_each_resource_comes_back_in_its_own_time(table):
    spend_one_of_each(table)
    trick = resource(table, "Trick")["id"]
    assert "0 to 1" in table.ysolde.is_refused("adjust_resource", resource=trick, by=-1)
    table.gm.does("play_step", step="/short rest")
    assert sole(Clock, table).now == 9 * HOUR
    assert still_spent(table) == {"Level 1", "Luck", "Arrows", "Hit dice"}
    table.gm.does("skip_time", amount=2, unit="day")
    assert still_spent(table) == {"Level 1", "Arrows", "Hit dice"}
    table.gm.does("play_step", step="/repos long")
    assert sole(Clock, table).now == 3 * DAY + 6 * HOUR
    assert still_spent(table) == {"Arrows"}


def test_the_absent_are_paused_and_a_foe_rests_at_dawn(table):
    table.has(spec("Hag", resources=[{"name": "Curse"}]))
    table.gm.does("adjust_resource", resource=resource(table, "Curse", "Hag")["id"], by=-1)
    spend_one_of_each(table)
    loses(table, "Ysolde", 5)
    table.gm.does("set_absent", creature=table.id("Ysolde"), absent=True)
    table.gm.does("short_rest")
    table.gm.does("night_rest")
    assert (still_spent(table), table.hp("Ysolde")) == (set(FULL), 15)
    assert left(table, "Hag") == {"Curse": 1}
    assert "Curse" not in str(table.odon.journal())


def test_each_player_spends_their_own_hit_dice_after_a_short_rest(table):
    dice = {name: resource(table, "Hit dice", name)["id"] for name in ("Ysolde", "Odon")}
    loses(table, "Ysolde", 15)
    loses(table, "Odon", 5)
    assert "short rest" in table.ysolde.is_refused("spend_hit_die", resource=dice["Ysolde"])
    table.odon.does("ask_for_rest")
    assert [each["name"] for each in table.gm.section("rests")["asking"]] == ["Odon"]
    table.gm.does("short_rest")
    table.gm.does("skip_time", amount=10, unit="minute")
    assert [each["name"] for each in table.ysolde.section("rests")["mending"]] == ["Ysolde"]
    assert "4 + 2 CON = 6" in said(
        table.ysolde.does("spend_hit_die", resource=dice["Ysolde"], faces=[4])
    )
    table.odon.does("spend_hit_die", resource=dice["Odon"], faces=[1])
    assert (table.hp("Ysolde"), table.hp("Odon")) == (11, 5)  # 1 − 2 heals nothing.
    assert "enough" in table.odon.is_refused("spend_hit_die", resource=dice["Odon"])
    table.gm.does("skip_time", amount=50, unit="minute")
    assert table.gm.section("rests") == {"asking": [], "mending": []}


def test_the_nights_rest_is_full_or_by_its_die_with_or_without_a_camp(table):
    loses(table, "Ysolde", 15)
    spend_one_of_each(table)
    table.gm.does("make_camp")
    table.gm.does("night_rest")
    assert (table.hp("Ysolde"), still_spent(table)) == (20, {"Arrows"})
    table.gm.does("set_options", night=False, rest="die")
    loses(table, "Ysolde", 15)
    table.gm.does("night_rest", creatures=[table.id("Ysolde")], faces=[3])
    assert table.hp("Ysolde") == 7


def test_nobody_rests_in_a_fight_and_a_timed_event_cuts_a_rest_short(table):
    spend_one_of_each(table)
    table.gm.does("play_step", step="/event day 1, 08:30, The bell")
    assert "cut short" in said(table.gm.does("short_rest"))
    assert (sole(Clock, table).now, left(table)["Trick"]) == (8.5 * HOUR, 0)
    table.has(spec("Wolf"))
    table.gm.does("start_fight")
    assert "fight" in table.gm.is_refused("short_rest")


def test_a_resource_is_edited_within_its_bounds(table):
    slots = resource(table, "Level 1")["id"]
    table.ysolde.does("edit_resource", resource=slots, most=4)
    assert left(table)["Level 1"] == 4
    assert "0 to 4" in table.ysolde.is_refused("edit_resource", resource=slots, left=5)
    assert "already has" in table.ysolde.is_refused("edit_resource", resource=slots, name="luck")
    ysolde = table.id("Ysolde")
    assert "2 or more" in table.ysolde.is_refused("add_resource", creature=ysolde, name="X", die=1)


def test_no_hit_die_is_spent_once_a_fight_has_started(table):
    loses(table, "Ysolde", 15)
    table.gm.does("short_rest")
    table.gm.does("start_fight")
    assert table.ysolde.section("rests")["mending"] == []
    die = resource(table, "Hit dice")["id"]
    assert "short rest" in table.ysolde.is_refused("spend_hit_die", resource=die)


def test_a_table_with_no_camp_still_chooses_how_a_night_heals(table):
    table.gm.does("set_options", night=False)
    assert soup(table.gm.get()).select("[data-action=set_options] [name=rest]")
