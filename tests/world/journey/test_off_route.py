"""Survival and orientation on demand, here with the travel module off."""

import pytest

from tests.cast import soup
from tests.world.time.passing import CORES, ids, never_hungry, said, scoring, wounds


@pytest.mark.parametrize("core", CORES)
def test_both_tests_need_neither_a_route_nor_travel(table, core):
    table.plays_on(core)
    never_hungry(table, travel=False)
    table.gm.does("set_journey", weather="poor")
    test = {"creatures": ids(table, "Ilan"), "terrain": "plains"}
    # 4 + 1 for the weather + 2 for the poison.
    answer = table.gm.does("roll_survival", **test, toxic=2, faces=scoring(5, core=core))
    assert (wounds(table, "Ilan"), answer["warnings"]) == ({"scratch": 2}, [])
    answer = table.gm.does("roll_survival", **test, faces=scoring(5, core=core))
    assert answer["warnings"] == ["Survival has already been tested today."]

    # 4 + 2 for the weather, less the compass and the familiar terrain. Noé adds 4.
    heard = table.ilan.heard
    for successes, result in ((4, "On course"), (3, "Astray")):
        faces = scoring(successes, bonus=4, core=core)
        assert result in said(table.gm.does("roll_orientation", familiar=True, faces=faces))
    assert table.ilan.heard == heard


def test_the_controls_follow_the_modules(table):
    def actions():
        page = soup(table.gm.get(tab="travel"))
        return [form["data-action"] for form in page.select("#off-route form")]

    assert actions() == ["roll_survival", "roll_orientation"]
    table.gm.does("set_options", travel=False)
    assert actions()[0] == "set_journey"
    table.gm.does("set_options", survival=False)
    assert actions() == []
    assert "switched off" in table.gm.is_refused("roll_survival", terrain="plains")
