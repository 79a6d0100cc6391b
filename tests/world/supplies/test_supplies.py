import pytest

from tests.combat import fights
from tests.combat.playing import kinds
from tests.world.time.passing import (
    CORES,
    PARTY,
    alone,
    give,
    go_on,
    ids,
    never_hungry,
    proposals,
    refused_in_both_languages,
    said,
    scoring,
    skip,
    stock,
    time,
)


def stocks(person):
    return [(each["total"], each["days"]) for each in person.section("supplies")]


def stages(table, name):
    sheet = next(each for each in table.gm.section("sheets") if each["name"] == name)
    return [each["stage"] for each in sheet["needs"]]


def go_without(table, name, need, days):
    return table.gm.does("set_days_without", creature=table.id(name), need=need, days=days)


def dice_for_a_check(person):
    return person.tries("check", ability="str", faces=[]).json()["needs"]["count"]


def test_each_day_everyone_eats_their_own_before_the_bag(table):
    stock(table, 9, 12)
    give(table, "Ilan", "Biscuits", "food", quantity=1)
    assert stocks(table.maelle) == [(10, 2), (12, 3)]
    assert "Meals: 4 rations of food, 4 rations of water" in said(skip(table, 1, "day"))
    assert [each["shared"] for each in table.ilan.section("supplies")] == [6, 8]
    assert [stages(table, name) for name in PARTY] == [["fine", "fine"]] * 4


def test_weeks_of_meals_take_a_few_steps_and_stop_on_the_day_of_the_warning(table, monkeypatch):
    monkeypatch.setattr("campaign.creatures.timers.passage.MAX_STEPS", 10)
    stock(table, 100, 99)
    give(table, "Ilan", "Biscuits", "food", quantity=5)
    skip(table, 6)
    table.gm.does("take_meal", creatures=ids(table, "Noé"), need="hunger")
    told = said(skip(table, 1, "year"))
    # The 24th day's water leaves 3 for 4. Noé, who eats 6 hours after the others, has had 23 meals.
    assert time(table) == (25, "08:00")
    assert "Warning: no water for tomorrow" in told
    assert "Meals: 95 rations of food, 96 rations of water" in told
    assert stocks(table.gm) == [(100 + 5 - 1 - 95, 2), (3, 0)]
    assert [table.creature(name).hunger // 3600 for name in PARTY] == [0, 0, 0, 18]


def test_one_who_was_starving_does_not_eat_the_meals_that_they_missed(table):
    go_without(table, "Ilan", "hunger", 2)
    stock(table, 99, 99)
    assert "Meals: 41 rations of food, 40 rations of water" in said(skip(table, 10, "day"))


def test_days_left_end_when_the_first_goes_without(table):
    stock(table, 3, 0)
    give(table, "Ilan", "Biscuits", "food", quantity=30)
    assert stocks(table.gm) == [(33, 1), (0, 0)]


def test_the_gm_sets_what_the_bag_holds_in_all(table):
    give(table, None, "Figs", "food", quantity=3)
    give(table, None, "Fish", "food", quantity=4)
    for quantity in (2, 0, 5):
        table.gm.does("set_stock", need="hunger", quantity=quantity)
        assert stocks(table.gm)[0][0] == quantity
    assert len(table.gm.section("bag")) == 2


@pytest.mark.sweep
@pytest.mark.parametrize("core", CORES)
def test_hunger_goes_by_constitution_and_is_announced_a_day_ahead(table, core):
    """With CON +1, a stage every two days."""
    table.plays_on(core)
    table.gm.does("set_options", thirst=False, night=False)
    alone(table, "Maëlle")
    stops = []
    for _stop in range(6):
        told = kinds(skip(table, 30, "day"))
        stops.append((told[0], time(table)[0] - 1, *stages(table, "Maëlle")))
    assert stops == [
        ("shortage", 1, "fine"),
        ("privation", 2, "disadvantage"),
        ("shortage", 3, "disadvantage"),
        ("privation", 4, "helpless"),
        ("shortage", 5, "helpless"),
        ("privation", 6, "dead"),
    ]
    assert (len(proposals(table)), table.creature("Maëlle").dead) == (1, False)
    assert not any("Warning" in entry["text"] for entry in table.maelle.journal())


def test_thirst_takes_three_days_and_a_spared_death_is_proposed_again(table):
    table.gm.does("set_options", hunger=False, night=False)
    table.gm.does("set_stock", need="thirst", quantity=1)
    alone(table, "Maëlle")
    assert "In a day, for Maëlle: disadvantage" in said(skip(table, 30, "day"))
    for day, stage in [(3, "disadvantage"), (4, "helpless"), (5, "dead")]:
        skip(table, 30, "day")
        assert (time(table)[0], stages(table, "Maëlle")) == (day, [stage])
    table.gm.does("decide", prompt=fights.prompt(table.gm), decision="waive")
    skip(table, 30, "day")
    assert time(table)[0] == 6
    table.gm.does("decide", prompt=fights.prompt(table.gm), decision="confirm")
    assert table.creature("Maëlle").dead


def test_a_frail_character_still_lasts_a_day(table):
    table.gm.does("edit_sheet", creature=table.id("Ilan"), constitution=-2)
    skip(table, 23)
    assert stages(table, "Ilan") == ["fine", "fine"]
    skip(table, 1)
    assert stages(table, "Ilan") == ["disadvantage", "disadvantage"]


@pytest.mark.parametrize(("core", "dice"), [("2d10", 3), ("d20", 2), ("2d6", 3)])
def test_hunger_and_thirst_together_are_one_disadvantage(table, core, dice):
    table.plays_on(core)
    go_without(table, "Ilan", "hunger", 1)
    assert dice_for_a_check(table.ilan) == dice
    go_without(table, "Ilan", "thirst", 1)
    assert dice_for_a_check(table.ilan) == dice
    assert "Hunger and thirst" in said(table.ilan.does("check", ability="str"))
    assert dice_for_a_check(table.maelle) == dice - 1


def test_the_helpless_cannot_act_and_lose_their_turn_until_they_drink(table):
    go_without(table, "Ilan", "thirst", 2)
    refusal = table.ilan.is_refused("attack", target=table.id("Prowler 1"))
    assert refusal == "Ilan cannot do this: Thirst."
    fights.start(table)
    assert fights.turn(table) == ("Prowler 1", 1)
    stock(table, 0, 1)
    table.ilan.does("take_meal", creatures=ids(table, "Ilan"), need="thirst")
    fights.go_to(table, "Ilan")


def test_a_meal_resets_its_own_count_only(table):
    skip(table, 1, "day")
    go_on(table)
    stock(table, 1, 0)
    table.ilan.does("take_meal", creatures=ids(table, "Ilan"), need="hunger")
    assert stages(table, "Ilan") == ["fine", "disadvantage"]
    meal = {"creatures": ids(table, "Maëlle"), "need": "hunger"}
    assert table.maelle.is_refused("take_meal", **meal) == "No food is left."
    assert "not yours" in table.ilan.is_refused("take_meal", **meal)


def test_the_bag_goes_to_whoever_has_waited_longest_and_at_once(table):
    go_without(table, "Noé", "thirst", 2)
    go_without(table, "Ilan", "thirst", 1)
    stock(table, 9, 1)
    skip(table, 1, "round")
    assert [stages(table, name)[1] for name in ("Ilan", "Noé")] == ["disadvantage", "fine"]


def test_meals_by_hand_wait_to_be_served_and_the_gm_is_warned(table):
    table.gm.does("set_options", meals="by_hand", thirst=False)
    table.gm.does("set_stock", need="hunger", quantity=9)
    alone(table, "Maëlle")
    warning = said(skip(table, 5, "day"))
    assert "a meal is waiting to be served (Hunger) · In a day, for Maëlle: disadv" in warning
    assert (time(table), stocks(table.gm)) == ((2, "08:00"), [(9, 9)])


def test_a_test_due_at_mealtime_is_rolled_on_a_full_stomach(table):
    stock(table, 20, 20)
    table.gm.does(
        "risk_contagion", creatures=ids(table, "Ilan"), disease="reed_fever", certain=True
    )
    assert "Thirst" not in said(skip(table, 1, "day", faces=scoring(4)))


def test_with_the_modules_off_nobody_wants_for_anything(table):
    go_without(table, "Ilan", "thirst", 2)
    never_hungry(table)
    assert dice_for_a_check(table.ilan) == 2
    skip(table, 3, "day")
    assert (time(table)[0], stocks(table.ilan), stages(table, "Ilan")) == (4, [], [])
    for action, fields in {
        "take_meal": {"creatures": ids(table, "Ilan")},
        "set_stock": {"quantity": 3},
        "set_days_without": {"creature": table.id("Ilan"), "days": 1},
    }.items():
        assert "switched off" in table.gm.is_refused(action, need="hunger", **fields)


def test_bad_input_is_refused_with_its_cause(table):
    ilan = table.id("Ilan")
    for action, fields, cause in [
        ("set_stock", {"need": "hunger", "quantity": -1}, "Quantity: "),
        ("set_stock", {"need": "sleep", "quantity": 1}, "Need: "),
        ("set_days_without", {"creature": ilan, "need": "hunger", "days": 1000}, "999"),
        ("take_meal", {"need": "hunger"}, "Who: "),
        ("take_meal", {"creatures": [ilan], "need": "hunger"}, "no need of it yet"),
    ]:
        assert cause in refused_in_both_languages(table.gm, action, **fields)
