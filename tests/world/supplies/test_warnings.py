"""The GM hears of a stage of hunger or thirst before it comes, and only once."""

from tests.combat.playing import kinds
from tests.world.camp.nights import CRABS, begin
from tests.world.time.passing import go_on, said, skip, stock, time


def test_with_no_water_from_the_start_a_long_skip_warns_and_waits(table):
    stock(table, 20, 0)
    answer = skip(table, 3, "day")
    assert "no water for tomorrow" in said(answer)
    assert "In a day, for Maëlle, Ilan, Sacha, Noé: disadvantage" in said(answer)
    assert time(table) == (1, "08:00")
    assert not {"shortage", "time_passed"} & {each["kind"] for each in table.ilan.journal()}
    assert "privation" in kinds(go_on(table))
    assert time(table) == (2, "08:00")


def test_a_short_skip_warns_once_and_does_not_stop(table):
    stock(table, 20, 0)
    assert "shortage" in kinds(skip(table, 2))
    assert "shortage" not in kinds(skip(table, 2))
    assert time(table) == (1, "12:00")


def test_supplies_crushed_in_the_night_are_warned_of(table):
    stock(table, 20, 8)  # Four are drunk at dusk, and two of the rest are lost.
    begin(table, CRABS)
    table.gm.does("apply_outcome", outcome="crushed_supplies")
    answer = skip(table, 3, "day")
    assert "for Sacha, Noé: disadvantage" in said(answer)
    assert "privation" not in kinds(answer)


def test_a_second_shortage_has_its_own_warning(table):
    stock(table, 20, 0)
    skip(table, 2)
    stock(table, 20, 20)
    skip(table, 1, "day")
    stock(table, 20, 0)
    assert "In 22 h, for Maëlle" in said(skip(table, 3, "day"))
