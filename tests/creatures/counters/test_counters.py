import pytest

from tests.cast import soup
from tests.library.drafts import save

STRESS = {"key": "stress", "name": {"en": "Stress", "fr": "Tension"}, "start": 2, "most": 6}


@pytest.fixture
def stress(table):
    save(table, "counters", **STRESS)
    return {"creature": table.id("Maëlle"), "counter": "stress"}


def values(person, name):
    [sheet] = (each for each in person.section("sheets") if each["name"] == name)
    return {each["key"]: each["value"] for each in sheet["counters"]}


def test_a_counter_starts_on_every_character_and_moves_on_one(table, stress):
    table.maelle.does("adjust_counter", **stress, by=1)
    assert table.maelle.heard == "Maëlle · Stress: 2 → 3"
    assert values(table.maelle, "Maëlle") == {"stress": 3}
    assert values(table.ilan, "Ilan") == {"stress": 2}
    assert values(table.gm, "Prowler 1") == {}
    assert soup(table.maelle.get()).select_one("#panel-my-counters [name=value]")["value"] == "3"
    assert "Stress 3/6" in soup(table.gm.get()).select_one(f"#member-{stress['creature']}").text


def test_it_stays_within_its_bounds(table, stress):
    table.gm.does("adjust_counter", **stress, by=50)
    assert values(table.maelle, "Maëlle") == {"stress": 6}
    for fields in ({"by": 1}, {"value": 7}, {"value": -1}):
        refusal = table.maelle.is_refused("adjust_counter", **stress, **fields)
        assert refusal == "Stress goes from 0 to 6."
    assert "either" in table.maelle.is_refused("adjust_counter", **stress)
    save(table, "counters", **STRESS | {"most": 4})
    assert values(table.maelle, "Maëlle") == {"stress": 4}
    table.maelle.does("adjust_counter", **stress, value=0)
    assert table.maelle.heard == "Maëlle · Stress: 4 → 0"


def test_a_value_set_after_an_undone_change_stands(table, stress):
    first = table.maelle.does("adjust_counter", **stress, by=-2)["seq"]
    second = table.maelle.does("adjust_counter", **stress, value=5)["seq"]
    table.gm.does("undo", entry=first)
    assert values(table.maelle, "Maëlle") == {"stress": 5}
    table.gm.does("undo", entry=second)
    assert values(table.maelle, "Maëlle") == {"stress": 2}


def test_only_its_holder_and_the_gm_know_of_it(table, stress):
    save(table, "counters", key="ammo", name="Ammo", on_enemies=True)
    for name in ("Maëlle", "Prowler 1"):
        table.gm.does("adjust_counter", creature=table.id(name), counter="ammo", value=48611)
    assert values(table.gm, "Prowler 1") == {"ammo": 48611}
    assert "48611" not in table.ilan.everything()
    assert [e["text"] for e in table.maelle.journal() if e["kind"] == "counter"] == [
        "Maëlle · Ammo: 0 → 48611"
    ]
    assert "not yours" in table.ilan.is_refused("adjust_counter", **stress, by=1)


def test_a_removed_counter_comes_back_with_its_values(table, stress):
    table.maelle.does("adjust_counter", **stress, value=5)
    removal = table.gm.does("remove_content", kind="counters", key="stress")["seq"]
    assert "no such counter" in table.maelle.is_refused("adjust_counter", **stress, by=1)
    table.gm.does("undo", entry=removal)
    assert values(table.maelle, "Maëlle") == {"stress": 5}


def test_a_formula_reads_a_counter_but_none_hides_an_ability_or_a_die(table, stress):
    save(table, "counters", key="force", name="force", start=50)
    save(table, "counters", key="die", name="d6", start=50)
    answer = table.maelle.does("roll", expression="d6 + tension + Stress + FORCE", faces=[4])
    assert answer["entries"][0]["total"] == 4 + 2 + 2 + 3
