"""Wounds, disease and radiation."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.disease import Contagion, damage_left
from rules.options import Options
from rules.packs.built_in import built_in_pack
from rules.radiation import burn_at, kept_on_leaving, nausea_at, nausea_damage, rate, tenths
from rules.successes import needed
from rules.wounds import still_open, wound_modifier

SEVERITIES = ("scratch", "concussion", "wound", "lesion")
SOURCES = {each.key: each for each in built_in_pack().radiation_sources}
# The minutes to level 1, and whether they must be unbroken.
EXPOSURES = {
    "reactor_room": (120, False),
    "fallout_5_days": (1440, False),
    "fallout_1_hour": (3, False),
    "waste_leak": (4800, True),
    "waste_dump": (4800, True),
    "plutonium_swallowed": (15, False),
    "plutonium_inhaled": (43_200, True),
    "irradiated_zone": (7_884_000, True),
    "meltdown": (30, False),
    "blast_edge": (525_600, False),
    "blast_centre": (15, False),
}


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(("untagged", *SEVERITIES)), max_size=15), st.integers(0, 16))
def test_healing_takes_untagged_points_first_then_the_lightest(points, healed):
    left = sorted(points, key=("untagged", *SEVERITIES).index)[healed:]
    wounds = Counter(each for each in points if each != "untagged")
    assert still_open(wounds, len(left)) == {each: left.count(each) for each in SEVERITIES}


def test_the_wound_modifier_is_the_worst_open_and_one_at_half():
    assert [wound_modifier({"scratch": 1, each: 1}, 9, 12) for each in SEVERITIES] == [0, 1, 2, 3]
    assert [wound_modifier({"lesion": 0}, hp, 12) for hp in (7, 6, 0)] == [0, 1, 1]
    assert [wound_modifier({}, hp, 11) for hp in (6, 5)] == [0, 1]
    assert wound_modifier({"wound": 1}, 2, 12) == 2


@pytest.mark.parametrize(
    ("risk", "expected"),
    [
        (Contagion("none"), 2),
        (Contagion("brief"), 5),
        (Contagion("prolonged"), 6),
        (Contagion("intimate"), 8),
        (Contagion("none", filthy=True), 6),
        (Contagion("none", airborne=True), 6),
        (Contagion("brief", filthy=True, airborne=True, virulence=2), 15),
        (Contagion("none", virulence=-3), 1),
    ],
)
def test_each_row_of_contagion(risk, expected):
    assert needed(risk.demand) == expected


@pytest.mark.parametrize(
    ("power", "left"),
    [(4, [3, 3, 2, 2, 1, 1, 0, 0]), (6, [3, 3, 3, 3, 2, 2, 1, 1]), (1, [3, 1, 1, 0, 0, 0, 0, 0])],
)
def test_two_successes_take_one_off_and_none_stay_none(power, left):
    assert [damage_left(3, successes, power) for successes in range(8)] == left


@pytest.mark.parametrize("key", EXPOSURES)
def test_each_source_reaches_its_level_on_the_second(key):
    (minutes, unbroken), source = EXPOSURES[key], SOURCES[key]
    each_second = rate(source, Options())
    assert each_second * minutes * 60 == 1
    assert tenths(each_second * (minutes * 60 - 1)) == 9
    assert kept_on_leaving(source, Fraction(7, 4)) == (1 if unbroken else Fraction(7, 4))


def test_the_twelfth_source_kills():
    assert SOURCES.keys() - EXPOSURES.keys() == {"megaton_blast"}
    assert SOURCES["megaton_blast"].after is None


@pytest.mark.parametrize(("unit", "seconds"), [("minute", 60), ("hour", 3600), ("day", 86_400)])
def test_the_table_picks_the_two_missing_units(unit, seconds):
    assert rate(SOURCES["fallout_1_hour"], Options(fallout_unit=unit)) * 3 * seconds == 1
    assert rate(SOURCES["waste_dump"], Options(dump_unit=unit)) * 80 * seconds == 1
    assert rate(SOURCES["waste_leak"], Options(dump_unit=unit)) * 80 * 3600 == 1


def test_burns_worsen_by_level_and_stay_lesions():
    assert [burn_at(level) for level in range(1, 7)] == [*SEVERITIES, "lesion", "lesion"]


@pytest.mark.parametrize(
    ("doses", "expected"),
    [
        (("0", "0.099"), None),
        (("0.1", "0.999"), ("scratch", 1)),
        (("1", "1.999"), ("concussion", 2)),
        (("2", "2.099"), ("wound", 4)),
        (("2.1", "50"), ("lesion", 6)),
    ],
)
def test_nausea_at_both_ends_of_each_row(doses, expected):
    for nausea in (nausea_at(Fraction(dose)) for dose in doses):
        assert (nausea and (nausea.severity, nausea.needed)) == expected


def test_nausea_is_half_a_die_rounded_up():
    assert [nausea_damage(face) for face in range(1, 7)] == [1, 1, 2, 2, 3, 3]
