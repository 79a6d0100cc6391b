import pytest

from tests.world.time.passing import refused_in_both_languages, wounds


def adjust(table, way, amount, severity=None):
    fields = {"creature": table.id("Maëlle"), "way": way, "amount": amount, "severity": severity}
    return table.gm.does("adjust_hp", **fields)


def modifier(table):
    return table.maelle.section("playing")["wound_modifier"]


def test_healing_restores_untagged_points_then_the_lightest(table):
    for severity in ("lesion", "scratch", None, "wound", "concussion"):
        adjust(table, "lose", 2, severity)
    assert table.maelle.section("playing")["wounds"] == [
        *("2 scratches", "2 concussions", "2 wounds", "2 lesions")
    ]
    adjust(table, "gain", 3)
    assert wounds(table, "Maëlle") == {"scratch": 1, "concussion": 2, "wound": 2, "lesion": 2}
    kit = {"item": table.id("Medical kit"), "target": table.id("Maëlle")}
    healing = table.gm.does("use_item", faces=[4], **kit)
    assert (wounds(table, "Maëlle"), table.hp("Maëlle")) == ({"wound": 1, "lesion": 2}, 15)
    table.gm.does("undo", entry=healing["seq"])
    assert wounds(table, "Maëlle") == {"scratch": 1, "concussion": 2, "wound": 2, "lesion": 2}


def test_the_modifier_is_that_of_the_worst_open_wound(table):
    for expected, severity in enumerate(("scratch", "concussion", "wound", "lesion")):
        adjust(table, "lose", 1, severity)
        assert modifier(table) == expected


@pytest.mark.parametrize(("lost", "expected"), [(8, 0), (9, 1)])
def test_half_the_hit_points_make_a_modifier_of_one(table, lost, expected):
    adjust(table, "lose", lost)
    assert modifier(table) == expected


def test_only_points_really_lost_are_tagged(table):
    adjust(table, "lose", 16, "scratch")
    adjust(table, "lose", 5, "lesion")
    assert wounds(table, "Maëlle") == {"scratch": 16, "lesion": 2}
    table.gm.does("edit_sheet", creature=table.id("Maëlle"), hp_max=10)
    assert wounds(table, "Maëlle") == {"scratch": 8, "lesion": 2}


def test_the_gm_may_heal_one_severity_out_of_order(table):
    adjust(table, "lose", 2, "scratch")
    adjust(table, "lose", 2, "lesion")
    adjust(table, "gain", 2, "lesion")
    assert wounds(table, "Maëlle") == {"scratch": 2}


def test_an_unknown_severity_is_refused(table):
    fields = {"creature": table.id("Maëlle"), "way": "lose", "amount": 1, "severity": "bruise"}
    assert "Severity: " in refused_in_both_languages(table.gm, "adjust_hp", **fields)
