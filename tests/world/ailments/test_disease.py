import pytest

from tests.combat.playing import kinds
from tests.world.time.passing import (
    CORES,
    ids,
    never_hungry,
    refused_in_both_languages,
    said,
    scoring,
    seconds,
    skip,
    wounds,
)

HOUR = 3600


def expose(table, disease="reed_fever", name="Ilan", **fields):
    return table.gm.does("risk_contagion", creatures=ids(table, name), disease=disease, **fields)


def infections(table):
    return table.gm.section("ailments")["infections"]


def course(table):
    return [(each["stage"], each["damage"]) for each in infections(table)]


def chips(person):
    return [chip["name"] for each in person.section("party") for chip in each["chips"]]


@pytest.mark.parametrize("core", CORES)
def test_contagion_needs_the_successes_of_its_table(table, core):
    table.plays_on(core)
    for disease, terms, needed in [
        ("reed_fever", {"contact": "none"}, 2),
        ("reed_fever", {}, 5),
        ("reed_fever", {"contact": "intimate"}, 8),
        ("reed_fever", {"contact": "none", "filthy": True}, 6),
        ("glass_lung", {"contact": "none"}, 4),
        ("lantern_rot", {"contact": "prolonged"}, 7),
    ]:
        expose(table, disease, faces=scoring(needed, core=core), **terms)
        assert course(table) == []
        expose(table, disease, faces=scoring(needed - 1, core=core), **terms)
        table.gm.does("cure_disease", infection=infections(table)[0]["id"])
    assert not any(each["private"] for each in table.ilan.journal())


@pytest.mark.sweep
@pytest.mark.parametrize("core", CORES)
@pytest.mark.parametrize(
    ("disease", "incubation", "interval", "severity", "tests"),
    [
        # Successes rolled, and the damage then left. Power takes 0, 1 and 2 off the count.
        ("reed_fever", 24, 24, "scratch", [(3, 3), (0, 3), (4, 1), (2, 0)]),
        ("glass_lung", 48, 24, "wound", [(2, 4), (5, 2), (5, 0)]),
        ("lantern_rot", 8, 12, "concussion", [(3, 3), (4, 2), (6, 0)]),
    ],
)
def test_a_disease_runs_its_course(table, core, disease, incubation, interval, severity, tests):
    table.plays_on(core)
    never_hungry(table)
    expose(table, disease, certain=True)
    skip(table, incubation * 60 - 1, "minute", faces=[])
    assert chips(table.ilan) == []
    lost = 0
    for number, (successes, left) in enumerate(tests):
        # The first skip asks for a month, and stops at the symptoms.
        skip(table, interval if number else 720, faces=scoring(successes, core=core))
        lost += left
        assert seconds(table) == (incubation + number * interval) * HOUR
        assert course(table) == [("sick" if left else "recovering", left)]
        assert (wounds(table, "Ilan"), table.hp("Ilan")) == ({severity: lost}, 15 - lost)
    skip(table, 23, faces=[])
    assert table.hp("Ilan") == 15 - lost
    skip(table, 1, faces=[])
    assert (course(table), wounds(table, "Ilan"), table.hp("Ilan")) == ([], {}, 15)


def test_only_its_player_feels_the_symptoms_and_nobody_learns_their_name(table):
    expose(table, "glass_lung", certain=True)
    table.gm.does("hasten_disease", infection=infections(table)[0]["id"], faces=scoring(0))
    assert "faint chime" in table.ilan.heard
    assert "faint chime" in table.ilan.section("playing")["symptoms"][0]
    assert (chips(table.ilan), chips(table.maelle)) == (["Unwell"], [])
    assert chips(table.gm) == ["Glass lung · sick"]
    assert "faint chime" not in str(table.maelle.journal())
    assert "Power" not in table.ilan.heard


def test_a_cure_gives_back_only_what_the_disease_took(table):
    table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=2, way="lose", severity="scratch")
    expose(table, certain=True)
    [infection] = infections(table)
    table.gm.does("hasten_disease", infection=infection["id"], faces=scoring(0))
    table.gm.does("cure_disease", infection=infection["id"])
    assert (course(table), wounds(table, "Ilan")) == ([], {"scratch": 2})


def test_harm_at_the_same_instant_is_not_put_down_to_the_disease(table):
    never_hungry(table)
    table.gm.does("add_leg", terrain="plains", km=9)
    table.gm.does("set_journey", outdoors=True)
    table.gm.does("set_clock", day=1, time="18:00")
    skip(table, 1, "round", faces=[10] * 8)
    table.gm.does("set_clock", day=1, time="18:00")
    expose(table, certain=True)
    skip(table, 24, creatures=ids(table, "Ilan"), faces=scoring(0) * 2)
    table.gm.does("cure_disease", infection=infections(table)[0]["id"])
    assert wounds(table, "Ilan") == {"scratch": 3}


def test_a_daily_risk_is_tested_until_it_ends(table):
    never_hungry(table)
    expose(table, "glass_lung", contact="none", daily=True, faces=scoring(4))
    skip(table, 2, "day", faces=scoring(4) + scoring(3))
    assert course(table) == [("incubating", 4)]
    assert "already has" in said(expose(table, "glass_lung"))
    table.gm.does("end_risk", risk=table.gm.section("ailments")["risks"][0]["id"])
    assert kinds(skip(table, 1, "day")) == ["time_passed"]


def test_with_the_module_off_a_disease_waits(table):
    never_hungry(table)
    expose(table, certain=True, daily=True)
    [infection] = infections(table)
    table.gm.does("set_options", disease=False)
    skip(table, 3, "day", faces=[])
    assert (course(table), chips(table.gm)) == ([], [])
    for action in ("hasten_disease", "cure_disease"):
        assert "switched off" in table.gm.is_refused(action, infection=infection["id"])
    table.gm.does("set_options", disease=True)
    assert infections(table) == [infection]


def test_bad_input_is_refused_with_its_cause(table):
    ilan = {"creatures": ids(table, "Ilan")}
    for action, fields, cause in [
        ("risk_contagion", {"disease": "reed_fever"}, "Choose who."),
        ("risk_contagion", {**ilan, "disease": "flu"}, "“flu” is not one of: reed_fever"),
        ("risk_contagion", {**ilan, "disease": "reed_fever", "contact": "hug"}, "hug is not"),
        ("cure_disease", {"infection": table.id("Ilan")}, "not at the table"),
        ("irradiate", {**ilan, "source": "sun"}, "“sun” is not one of: reactor_room"),
        ("irradiate", {**ilan, "source": "meltdown", "amount": 0}, "greater than or equal to 1"),
        ("end_exposure", {}, "required"),
        ("set_dose", {"creature": table.id("Ilan"), "dose": -1}, "greater than or equal to 0"),
    ]:
        assert cause in refused_in_both_languages(table.gm, action, **fields)


def test_the_gm_changes_the_damage_and_the_wait(table):
    expose(table, certain=True)
    assert 'name="hours" value="24"' in table.gm.get(tab="hazards")
    table.gm.does("edit_infection", infection=infections(table)[0]["id"], damage=7, hours=2)
    skip(table, 5, faces=scoring(2))
    assert (seconds(table), wounds(table, "Ilan")) == (2 * HOUR, {"scratch": 6})
