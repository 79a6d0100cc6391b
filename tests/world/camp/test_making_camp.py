from tests.cast import soup
from tests.world.camp.nights import PARTY, camp, leaves, rations, undone
from tests.world.time.passing import stock, time


def wanting(table):
    return [meal["wanting"] for meal in camp(table.gm)["meals"]]


def test_making_camp_waits_for_dusk_and_feeds_everyone(table):
    stock(table, food=10, water=8)
    with undone(table):
        table.gm.does("make_camp", place="Under the arch")
        assert (time(table), rations(table)) == ((1, "20:00"), [6, 4])
        assert wanting(table) == [[], []]
        assert "Under the arch" in soup(table.ilan.get()).select_one("#night").text
        assert table.gm.is_refused("make_camp") == "The camp is already made."


def test_the_meal_goes_to_those_twelve_hours_without_and_may_be_skipped(table):
    stock(table)
    table.gm.does("skip_time", amount=1, unit="hour")
    table.maelle.does("take_meal", creatures=[table.id("Maëlle")], need="hunger")
    leaves(table, "Noé", "absent")
    with undone(table):
        table.gm.does("make_camp")
        assert rations(table) == [17, 17]
    table.gm.does("make_camp", no_meal=True)
    assert (rations(table), wanting(table)) == ([19, 20], [["Ilan", "Sacha"], [*PARTY[:3]]])


def test_a_short_stock_feeds_whom_it_can(table):
    stock(table, food=3, water=0)
    table.gm.does("make_camp")
    assert (rations(table), wanting(table)) == ([0, 0], [["Noé"], [*PARTY]])


def test_night_after_night_costs_one_ration_a_day(table):
    stock(table)
    for _night in range(3):
        table.gm.does("call_night", script="quiet")
        table.gm.does("dawn", with_rest=True)
    assert (time(table), rations(table)) == ((4, "06:00"), [8, 8])


def test_a_camp_made_after_dark_moves_no_clock(table):
    table.gm.does("set_clock", day=2, time="01:00")
    table.gm.does("make_camp")
    assert time(table) == (2, "01:00")


def test_what_stops_the_clock_on_the_way_to_dusk_puts_the_camp_off(table):
    table.gm.does(
        "risk_contagion", creatures=[table.id("Noé")], disease="lantern_rot", certain=True
    )
    table.gm.does("make_camp", place="The ford")
    assert (time(table), camp(table.gm)["pitched"]) == ((1, "16:00"), False)
    table.gm.does("make_camp")
    assert (time(table), camp(table.ilan)["place"]) == ((1, "20:00"), "The ford")


def test_a_place_holds_until_dawn_and_damage_until_it_is_mended(table):
    stock(table)
    table.gm.does("edit_camp", place="A hollow", dome="shifted", gear="damaged")
    table.gm.does("call_night", script="quiet")
    assert [camp(table.ilan)[name] for name in ("place", "dome")] == ["A hollow", "sound"]
    table.gm.does("edit_camp", dome="torn")
    table.gm.does("dawn")
    table.gm.does("make_camp")
    assert [camp(table.ilan)[name] for name in ("place", "dome", "gear")] == ["", "torn", "damaged"]


def test_players_choose_their_own_watch_until_nightfall_and_keep_it(table):
    def watches():
        return [each["names"] for each in camp(table.ilan)["watches"]]

    stock(table)
    table.maelle.does("choose_watch", watch=1)
    table.ilan.does("choose_watch", watch=1)
    table.gm.does("choose_watch", creature=table.id("Noé"), watch=3)
    assert watches() == ["Maëlle, Ilan", "", "Noé"]
    assert camp(table.ilan)["watches"][1]["hours"] == "23:20 – 02:40"
    table.ilan.is_refused("choose_watch", creature=table.id("Maëlle"), watch=2)
    table.ilan.is_refused("choose_watch", watch=4)
    table.ilan.does("choose_watch", watch=0)
    table.gm.does("call_night", script="quiet")
    assert "On watch" in table.maelle.get()
    assert table.ilan.is_refused("choose_watch", watch=2) == "Night has already fallen."
    table.gm.does("choose_watch", creature=table.id("Ilan"), watch=2)
    table.gm.does("dawn")
    leaves(table, "Noé", "absent")
    assert watches() == ["Maëlle", "Ilan", ""]
