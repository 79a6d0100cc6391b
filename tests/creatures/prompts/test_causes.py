"""A prompt goes when its cause has gone."""

from importlib import import_module

import pytest
from django.apps import apps

from campaign.models import Clock, Prompt
from tests.world.camp.nights import undone
from tests.world.time.passing import alone, proposals, skip, stock


def go_without(table, need, days, name="Ilan"):
    return table.gm.does("set_days_without", creature=table.id(name), need=need, days=days)


def consume(table, need):
    table.gm.does("take_meal", creatures=[table.id("Ilan")], need=need)


def waiting(table):
    return Prompt.objects.filter(campaign=table.campaign, archived=False)


def as_first_released(table):
    waiting(table).update(step={"effect": "dead"})


@pytest.mark.parametrize("stored_earlier", [False, True])
def test_a_drink_withdraws_a_death_by_thirst_and_its_undo_brings_it_back(table, stored_earlier):
    stock(table)
    go_without(table, "thirst", 3)
    if stored_earlier:
        as_first_released(table)
    (proposal,) = proposals(table)
    with undone(table):
        consume(table, "thirst")
        assert not waiting(table)
        assert not proposals(table)
        table.gm.is_refused("decide", prompt=proposal["id"], decision="confirm")
    assert proposals(table) == [proposal]


def test_one_death_waits_for_as_long_as_either_need_would_kill(table):
    stock(table)
    go_without(table, "thirst", 3)
    go_without(table, "hunger", 3)
    consume(table, "thirst")
    assert len(proposals(table)) == 1
    consume(table, "hunger")
    assert not proposals(table)


@pytest.mark.parametrize("way", ["count", "module", "constitution"])
def test_whatever_ends_the_starving_withdraws_the_death(table, way):
    go_without(table, "hunger", 3)
    assert proposals(table)
    if way == "count":
        go_without(table, "hunger", 2)
    elif way == "module":
        table.gm.does("set_options", hunger=False)
    else:
        table.gm.does("edit_sheet", creature=table.id("Ilan"), constitution=1)
    assert not waiting(table)


@pytest.mark.parametrize("stored_earlier", [False, True])
def test_a_drink_saves_nobody_from_a_death_that_has_another_cause(table, stored_earlier):
    stock(table)
    table.gm.does("irradiate", creatures=[table.id("Ilan")], source="megaton_blast")
    if stored_earlier:
        as_first_released(table)
    go_without(table, "thirst", 3)
    consume(table, "thirst")
    assert len(proposals(table)) == 1


def test_a_death_at_zero_that_an_earlier_release_proposed_goes_with_healing(table):
    table.gm.does("set_options", at_zero="dead")
    table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=99, way="lose")
    as_first_released(table)
    table.gm.does("note_fact", text="Still down")
    assert proposals(table)
    table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=1, way="gain")
    assert not waiting(table)


def test_a_death_whose_cause_was_undone_is_neither_shown_nor_confirmed(table):
    frail = table.gm.does("edit_sheet", creature=table.id("Maëlle"), constitution=0)
    go_without(table, "hunger", 3, "Maëlle")
    (proposal,) = proposals(table)
    table.gm.does("undo", entry=frail["seq"])
    assert not proposals(table)
    assert "answered" in table.gm.is_refused("decide", prompt=proposal["id"], decision="confirm")


@pytest.mark.parametrize(
    ("action", "fields"),
    [("make_camp", {}), ("call_night", {"script": "quiet"}), ("travel", {"hours": 1})],
)
def test_a_stopped_skip_goes_once_time_passes_in_another_way(table, action, fields):
    alone(table, "Ilan")
    stock(table, 20, 1)
    table.gm.does("add_leg", terrain="plains", km=90)
    skip(table, 9, "day")
    assert table.gm.section("clock")["left"]
    with undone(table):
        table.gm.does(action, **fields)
        assert not table.gm.section("clock")["left"]
        table.gm.is_refused("skip_time", to="goal")


@pytest.mark.parametrize("since", ["a night", "an undone night", "a round of a fight"])
def test_a_stored_skip_is_dropped_if_a_night_has_replaced_it(table, since):
    alone(table, "Ilan")
    stock(table, 20, 1)
    skip(table, 9, "day")
    clock = Clock.objects.filter(campaign=table.campaign)
    goal, stopped_at = clock.values_list("goal", "now").get()
    if since == "a round of a fight":
        table.gm.does("start_fight")
        while clock.get().now == stopped_at:
            table.gm.does("next_turn", moment=table.gm.section("fight")["moment"])
    else:
        night = table.gm.does("make_camp")
        if since == "an undone night":
            table.gm.does("undo", entry=night["seq"])
    clock.update(goal=goal)  # As the first release left it.
    import_module("campaign.migrations.0020_drop_replaced_skips").bring_forward(apps)
    assert clock.get().goal == (0 if since == "a night" else goal)
