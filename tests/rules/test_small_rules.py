"""The duel, loot, the night, health and air."""

import pytest

from rules.air import rounds_without_air
from rules.dice import EnteredDice
from rules.duel import exert, takes_control
from rules.health import health
from rules.loot import roll_loot
from rules.night import rest, roll_night
from rules.packs.built_in import built_in_pack
from tests.rules.rolls import parts

EVENTS = built_in_pack().night_events
FACES = range(1, 7)


def test_a_duels_tie_favours_the_victim():
    assault = exert(parts(ability=4, bonus=-2), EnteredDice([5, 6]), "duel").total
    assert [takes_control(assault, victim) for victim in (12, 13, 14)] == [True, False, False]


def test_loot():
    assert [roll_loot(EnteredDice([face])).picks for face in FACES] == [1, 1, 2, 2, "all", "all"]


def test_rest():
    assert [rest(EnteredDice([face])).healed for face in FACES] == [1, 1, 2, 2, 3, 3]


def test_night_roll():
    assert [roll_night(EVENTS, EnteredDice([face])).draw for face in (1, 2, 3, 4)] == [None] * 4
    drawn = [roll_night(EVENTS, EnteredDice([5, face])).draw.event.key for face in FACES]
    assert drawn == ["hermit_crabs"] * 2 + ["anemone_hive"] * 2 + ["echo_echo"] * 2
    assert roll_night([], EnteredDice([6])).draw is None


def test_health_in_words():
    words = [health(hp, 12) for hp in (12, 11, 7, 6, 1, 0)]
    assert words == ["unhurt", "hurt", "hurt", "badly_hurt", "badly_hurt", "down"]


@pytest.mark.parametrize(("constitution", "rounds"), [(-2, 6), (-1, 6), (0, 11), (2, 32)])
def test_rounds_without_air(constitution, rounds):
    assert rounds_without_air(constitution) == rounds


def test_built_in_content_is_in_both_languages_with_the_same_marks():
    pack = built_in_pack()
    assert len({status.key for status in pack.statuses}) == 19
    texts = [text for each in pack.statuses for text in (each.name, each.text, each.rule)]
    texts += [each.rule for each in pack.damage_types]
    texts += [text for each in EVENTS for text in (each.name, each.aloud, each.notes)]
    for text in texts:
        assert "" != text["en"] != text["fr"] != ""
        assert [c for c in text["en"] if c in "⚖⚙"] == [c for c in text["fr"] if c in "⚖⚙"]
