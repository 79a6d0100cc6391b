"""Passive Perception: Sacha 13, Maëlle 12, a prowler 10. Ilan sneaks with AGI +3 and Stealth +1."""

import pytest

from rules.dice import EnteredDice
from tests.combat.playing import answers
from tests.world.time.passing import ids, said


def on_the_road(table, pace):
    table.gm.does("add_leg", terrain="plains", km=50)
    table.gm.does("set_journey", pace=pace)


def sneak(table, name, **fields):
    return table.gm.does("sneak", creatures=ids(table, name), **fields)


@pytest.mark.parametrize(
    ("core", "pace", "faces", "result"),
    [
        ("2d10", "normal", [5, 5], "10 + 2 AGI = 12 against 13"),
        ("2d10", "fast", [3, 3], "6 + 2 AGI = 8 against 8"),
        ("d20", "fast", [5], "= 7 against 8"),
        ("2d6", "normal", [2, 5, 6], "5, 6 against AGI 4"),
        ("2d6", "fast", [2, 5, 6], "2, 5 against AGI 4"),
    ],
)
def test_an_ambush_meets_the_keenest_at_the_partys_pace(table, core, pace, faces, result):
    table.plays_on(core)
    on_the_road(table, pace)
    heard = table.ilan.heard
    assert result in said(sneak(table, "Prowler 3", faces=faces))
    assert table.ilan.heard == heard


def test_the_party_needs_a_slow_pace_on_the_road_and_never_learns_the_result(table, monkeypatch):
    assert sneak(table, "Noé")["warnings"] == []
    on_the_road(table, "normal")
    assert sneak(table, "Noé")["warnings"] == ["By the rules, stealth needs a slow pace."]
    table.gm.does("set_journey", pace="slow")
    assert sneak(table, "Ilan", past=ids(table, "Hollow"))["warnings"] == []
    monkeypatch.setattr("campaign.table.dice.SERVERS_DICE", EnteredDice([5, 5]))
    assert answers(table.ilan, [])["entries"] == []
    assert "10 + 3 AGI + 1 Stealth = 14 against 14" in table.gm.heard


def test_with_nobody_to_notice_there_is_no_roll(table):
    both = ids(table, "Ilan", "Prowler 1")
    assert "who might notice" in table.gm.is_refused("sneak", creatures=both)


def test_a_hidden_watchers_keenness_does_not_show_in_the_question(table):
    table.plays_on("2d6")
    sneak(table, "Ilan", past=ids(table, "Hollow"))
    assert "disadvantage" not in str(table.ilan.section("prompts"))
