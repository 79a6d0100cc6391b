from fractions import Fraction
from itertools import product

import pytest

from rules.attacks import Attack, attack_odds, strike
from rules.checks import check
from rules.dice import EnteredDice
from rules.health import health
from rules.modifiers import Modifier
from rules.night import rest, roll_night
from rules.packs import built_in_pack

EVENTS = built_in_pack().night_events


def parts(value=0, edge=0):
    return (Modifier("situation", value=value, edge=edge),)


@pytest.mark.parametrize(
    ("bonus", "edge", "difficulty", "faces", "total", "success"),
    [
        (2, 0, 11, [4, 5], 11, True),
        (2, 0, 11, [4, 4], 10, False),
        (0, -1, 13, [9, 3, 7], 10, False),
        (0, 2, 11, [1, 6, 2, 6], 12, True),
    ],
)
def test_check(bonus, edge, difficulty, faces, total, success):
    result = check(parts(bonus, edge), difficulty, EnteredDice(faces))
    assert (result.total, result.success) == (total, success)


def test_edges_add_up_to_two_steps_at_most():
    result = check(parts(edge=-2) * 2 + parts(edge=1), 11, EnteredDice([9, 2, 8, 3]))
    assert result.throw.kept == (2, 3)


@pytest.mark.parametrize(
    ("net", "edge", "own_res", "faces", "expected"),
    [
        (1, 0, 0, [7, 6], (14, "hit", False, 4, 0)),
        (1, 0, 0, [7, 7], (15, "hit", True, 10, 0)),
        (1, 0, 0, [4, 5], (10, "parry", False, 0, 0)),
        (0, 0, 0, [5, 5], (10, "parry", False, 0, 0)),
        (-1, 0, 2, [2, 3], (4, "miss", False, 0, 4)),
        (0, 0, 0, [2, 2], (4, "miss", False, 0, 6)),  # A riposte is never doubled.
        (0, 0, 3, [4, 5], (9, "miss", False, 0, 0)),
        (0, 1, 0, [2, 9, 8], (17, "hit", False, 7, 0)),
        (0, 1, 0, [6, 6, 9], (15, "hit", False, 5, 0)),  # Only kept dice make a double.
    ],
)
def test_attack(net, edge, own_res, faces, expected):
    blow = strike(Attack(parts(net, edge), own_res), EnteredDice(faces))
    assert (blow.total, blow.outcome, blow.critical, blow.damage, blow.riposte) == expected


def test_attack_odds_of_the_worked_example():
    odds = attack_odds(Attack(parts(2)))
    assert odds == {"hit": Fraction(72, 100), "parry": Fraction(7, 100), "miss": Fraction(21, 100)}


@pytest.mark.parametrize("edge", [-2, -1, 1, 2])
def test_attack_odds_equal_plain_enumeration(edge):
    throws = [sorted(faces) for faces in product(range(1, 11), repeat=2 + abs(edge))]
    totals = [sum(faces[-2:] if edge > 0 else faces[:2]) - 1 for faces in throws]
    odds = attack_odds(Attack(parts(-1, edge)))
    assert odds["hit"] == Fraction(sum(total > 10 for total in totals), len(totals))
    assert odds["parry"] == Fraction(totals.count(10), len(totals))


def test_rest():
    assert [rest(EnteredDice([face])).healed for face in range(1, 7)] == [1, 1, 2, 2, 3, 3]


def test_night_roll():
    assert [roll_night(EVENTS, EnteredDice([face])).draw for face in (1, 2, 3, 4)] == [None] * 4
    drawn = [roll_night(EVENTS, EnteredDice([5, face])).draw.event.key for face in range(1, 7)]
    assert drawn == ["hermit_crabs"] * 2 + ["anemone_hive"] * 2 + ["echo_echo"] * 2
    assert roll_night([], EnteredDice([6])).draw is None


def test_health_in_words():
    words = [health(hp, 12) for hp in (12, 11, 7, 6, 1, 0)]
    assert words == ["unhurt", "hurt", "hurt", "badly_hurt", "badly_hurt", "down"]


def test_built_in_content_is_in_both_languages():
    pack = built_in_pack()
    assert len({status.key for status in pack.statuses}) == 17
    texts = [text for status in pack.statuses for text in (status.name, status.text)]
    texts += [text for event in EVENTS for text in (event.name, event.aloud, event.notes)]
    assert all(text["en"] and text["fr"] and text["en"] != text["fr"] for text in texts)
