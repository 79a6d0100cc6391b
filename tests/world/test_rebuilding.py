"""A fight leaves the world's sections alone, unless it changes what they show."""

import pytest

from campaign.table.state import remembering
from tests.combat.playing import set_hp
from tests.world.time.passing import give, ids, skip, stock

SECTIONS = (
    *("clock", "dues", "supplies", "camp", "morning", "journey"),
    *("odds_of_the_day", "wilds", "torches", "ailments", "party"),
)


@pytest.fixture
def rebuilt_by(table, monkeypatch):
    """The names of the remembered functions that the next look runs again, after an action."""
    stock(table)
    table.gm.does("add_leg", terrain="swamp", km=50)
    table.gm.does("set_journey", shown=True)
    table.gm.does("light_torch", item=give(table, "Ilan", "Torch", "light"), lit=True)
    sick = ids(table, "Noé", "Prowler 1")
    table.gm.does("irradiate", creatures=sick, source="waste_leak")
    table.gm.does("risk_contagion", creatures=sick, disease="lantern_rot", certain=True)
    table.gm.does("make_camp")
    work_out, names = remembering._worked_out, set()

    def noting(state, key, former):
        names.add(key[0].__name__)
        return work_out(state, key, former)

    def look():
        names.clear()
        for person in (table.gm, table.ilan):
            with person.looking() as view:
                view.some(*SECTIONS)
        return set(names)

    def after(act):
        look()
        act()
        return look()

    monkeypatch.setattr(remembering, "_worked_out", noting)
    return after


def test_a_blow_to_an_enemy_rebuilds_nothing_here(table, rebuilt_by):
    assert rebuilt_by(lambda: set_hp(table, "Prowler 1", 1)) == set()
    assert "odds_section" in rebuilt_by(lambda: set_hp(table, "Ilan", 1))


def test_the_seconds_of_a_round_rebuild_neither_the_odds_nor_the_party(table, rebuilt_by):
    rebuilt = rebuilt_by(lambda: skip(table, 1, "round"))
    assert "dues_section" in rebuilt
    assert not rebuilt & {"odds_section", "_walker", "supplies_section", "party_section"}


def test_the_odds_follow_the_terrain_but_not_each_metre_or_ration(table, rebuilt_by):
    table.gm.does("add_leg", terrain="plains", km=50)
    stocked = rebuilt_by(lambda: table.gm.does("set_stock", need="hunger", quantity=40))
    moved = rebuilt_by(lambda: table.gm.does("set_journey", position=10))
    assert "supplies_section" in stocked
    assert "journey_section" in moved
    assert not (stocked | moved) & {"odds_section", "_walker"}
    assert "Swamp" in table.gm.section("odds_of_the_day")["walkers"][0]["why"]
    table.gm.does("set_journey", position=60)
    assert "Plain" in table.gm.section("odds_of_the_day")["walkers"][0]["why"]
