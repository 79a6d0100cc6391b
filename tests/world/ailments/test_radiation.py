import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.world.time.passing import (
    CORES,
    PARTY,
    go_on,
    ids,
    never_hungry,
    proposals,
    said,
    scoring,
    seconds,
    skip,
    wounds,
)

MINUTE, HOUR, DAY = 60, 3600, 86_400
TO_LEVEL_ONE = {
    "reactor_room": 2 * HOUR,
    "fallout_5_days": DAY,
    "fallout_1_hour": 3 * MINUTE,
    "waste_leak": 80 * HOUR,
    "waste_dump": 80 * HOUR,
    "plutonium_swallowed": 15 * MINUTE,
    "plutonium_inhaled": 30 * DAY,
    "irradiated_zone": 15 * 365 * DAY,
    "meltdown": 30 * MINUTE,
    "blast_edge": 365 * DAY,
    "blast_centre": 15 * MINUTE,
}
UNBROKEN = {"waste_leak", "waste_dump", "plutonium_inhaled", "irradiated_zone"}


@pytest.fixture(autouse=True)
def _fed(table):
    never_hungry(table)


def irradiate(table, source, **fields):
    return table.gm.does("irradiate", creatures=ids(table, "Ilan"), source=source, **fields)


def leave(table, **fields):
    exposures = table.gm.section("ailments")["exposures"]
    return table.gm.does("end_exposure", exposures=exposures, **fields)


def dose(table):
    return next((each["dose"] for each in table.gm.section("ailments")["doses"]), "0.0")


@pytest.mark.sweep
@pytest.mark.parametrize(("source", "wait"), TO_LEVEL_ONE.items())
def test_each_source_reaches_level_one_in_its_time(table, source, wait):
    irradiate(table, source)
    skip(table, 20, "year", faces=[4])
    assert (seconds(table), dose(table), wounds(table, "Ilan")) == (wait, "1.0", {"scratch": 4})
    half = wait // 2
    for unit, size in (("day", DAY), ("round", 6)):
        if half // size:
            skip(table, half // size, unit, faces=[])
        half %= size
    assert dose(table) == "1.5"
    leave(table, faces=scoring(2))
    assert dose(table) == ("1.0" if source in UNBROKEN else "1.5")


def test_a_megaton_blast_proposes_death(table):
    irradiate(table, "megaton_blast")
    assert (len(proposals(table)), table.creature("Ilan").dead) == (1, False)
    assert {*TO_LEVEL_ONE, "megaton_blast"} == dict(table.gm.section("ailments")["sources"]).keys()


@pytest.mark.parametrize(
    ("source", "option", "wait"),
    [
        ("fallout_1_hour", {"fallout_unit": "hour"}, 3 * HOUR),
        ("waste_dump", {"dump_unit": "day"}, 80 * DAY),
    ],
)
def test_a_table_picks_the_missing_units(table, source, option, wait):
    table.gm.does("set_options", **option)
    irradiate(table, source)
    skip(table, 1, "year")
    assert seconds(table) == wait


def test_each_level_burns_once_and_deeper(table):
    irradiate(table, "meltdown")
    skip(table, 1, "day", faces=[1])
    for face in (2, 3, 4, 1):
        go_on(table, faces=[face])
    assert (seconds(table), dose(table)) == (150 * MINUTE, "5.0")
    assert wounds(table, "Ilan") == {"scratch": 1, "concussion": 2, "wound": 3, "lesion": 5}
    felt = [each["text"] for each in table.ilan.journal() if each["private"]]
    assert len(felt) == 5
    assert not any(word in str(felt).lower() for word in ("dose", "radiation", "level"))
    assert not any(each["private"] for each in table.maelle.journal())


def test_sources_add_up_and_the_dose_reads_rounded_down(table):
    """Half a level an hour, and two more."""
    irradiate(table, "reactor_room")
    irradiate(table, "meltdown")
    skip(table, 23, "minute")
    assert dose(table) == "0.9"
    skip(table, 1)
    assert seconds(table) == 24 * MINUTE


@pytest.mark.sweep
@pytest.mark.parametrize("core", CORES)
def test_nausea_goes_by_the_dose(table, core):
    """Each ends six minutes in a reactor's room, which add 0.05."""
    table.plays_on(core)
    for before, severity, needed in [
        (0.05, "scratch", 1),
        (0.9, "scratch", 1),
        (1, "concussion", 2),
        (1.9, "concussion", 2),
        (2, "wound", 4),
        (2.05, "lesion", 6),
    ]:
        table.gm.does("set_dose", creature=table.id("Ilan"), dose=before)
        irradiate(table, "reactor_room")
        skip(table, 6, "minute", faces=[])
        avoided = leave(table, faces=scoring(needed, core=core))
        assert wounds(table, "Ilan") == {}
        table.gm.does("undo", entry=avoided["seq"])
        leave(table, faces=[*scoring(needed - 1, core=core), 3])
        assert wounds(table, "Ilan") == {severity: 2}
        table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=2, way="gain")


def test_under_a_tenth_there_is_no_nausea(table):
    irradiate(table, "reactor_room")
    skip(table, 11, "minute")
    leave(table, faces=[])


def test_nausea_reads_the_dose_before_its_unfinished_part_is_dropped(table):
    irradiate(table, "waste_leak")
    skip(table, 79)
    left = said(leave(table, faces=[*scoring(0), 6]))
    assert "Dose: 0.9. · Without the unfinished level: 0.0." in left
    assert wounds(table, "Ilan") == {"scratch": 3}
    irradiate(table, "waste_leak")
    skip(table, 79, faces=[])


def test_a_timed_exposure_ends_itself_after_its_burn(table):
    irradiate(table, "reactor_room", amount=2, unit="hour")
    skip(table, 9, faces=[5, *scoring(1), 1])
    assert wounds(table, "Ilan") == {"scratch": 5, "concussion": 1}
    go_on(table, faces=[])
    assert (seconds(table), dose(table)) == (9 * HOUR, "1.0")


def test_a_dose_set_by_hand_inflicts_nothing_and_the_next_level_burns(table):
    irradiate(table, "reactor_room")
    skip(table, 1)
    table.gm.does("set_dose", creature=table.id("Ilan"), dose="2,75")
    assert (dose(table), wounds(table, "Ilan")) == ("2.7", {})
    skip(table, 9, faces=[2])
    assert (seconds(table), wounds(table, "Ilan")) == (90 * MINUTE, {"wound": 2})


def test_with_the_module_off_the_dose_waits(table):
    irradiate(table, "reactor_room")
    skip(table, 1)
    table.gm.does("set_options", radiation=False)
    skip(table, 9, faces=[])
    assert "switched off" in table.gm.is_refused("set_dose", creature=table.id("Ilan"), dose=1)
    table.gm.does("set_options", radiation=True)
    assert dose(table) == "0.5"


def test_fifteen_years_in_an_irradiated_zone_take_few_queries(table):
    table.gm.does("set_options", survival=False)
    table.gm.does("irradiate", creatures=ids(table, *PARTY), source="irradiated_zone")
    with CaptureQueriesContext(connection) as queries:
        skip(table, 15, "year")
    assert len(queries) <= 80
    assert [each["dose"] for each in table.gm.section("ailments")["doses"]] == ["1.0"] * 4
    assert all(wounds(table, name) for name in PARTY)


def test_a_megaton_blast_kills_an_enemy_at_once(table):
    table.gm.does("irradiate", creatures=ids(table, "Prowler 1"), source="megaton_blast")
    assert (proposals(table), table.creature("Prowler 1").dead) == ([], True)
