"""A change builds again only what shows the creature that it changed."""

from collections import Counter

import pytest

from campaign.creatures.sheets import panels
from campaign.creatures.timers.passage import Moment, upcoming
from campaign.models import Creature
from campaign.table.state.rows import current


@pytest.fixture
def built(monkeypatch):
    """The names of the cards and of the items that are built."""
    names = Counter()

    def counting(build):
        def counted(*arguments):
            names[arguments[-1].name] += 1
            return build(*arguments)

        return counted

    monkeypatch.setattr(panels, "health_of", counting(panels.health_of))
    monkeypatch.setattr(panels, "item_summary", counting(panels.item_summary))
    return names


def look(table):
    for person in (table.gm, table.ilan, table.maelle):
        for name in ("party", "enemies", "sheets", "playing"):
            person.section(name)


def test_a_blow_builds_its_victims_card_once_for_the_gm_and_once_for_all_players(table, built):
    look(table)
    built.clear()
    table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=1, way="lose")
    look(table)
    assert built == {"Ilan": 2}
    assert table.ilan.section("playing")["hp"] == table.hp("Ilan")


def test_players_share_one_list_of_the_party(table):
    assert table.ilan.section("party") is table.maelle.section("party")


def test_what_falls_due_is_found_without_reading_bystanders(table):
    table.gm.does("add_enemy", name="Rat", copies=20)
    table.afflict("Rat 3", "poisoned", turns=2)
    with table.reading():
        current.state.reads = reads = {}
        dues = upcoming(Moment())
        current.state.reads = None
        rats = {row.name for row in Creature.where(is_enemy=True) if row in reads}
    assert rats == {"Rat 3"}
    assert [due.wait for due in dues if due.who == "Rat 3"] == [12]
