import json
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.calculator import answer, lines_of
from rules.calculator.reading import ASKS
from rules.cores import CORES
from rules.messages import RuleError

CASES = Path(__file__).with_name("cases.jsonl").read_bytes().splitlines()
CHECK = {"rule": "check", "value": 2, "dice": [4, 5]}
ATTACK = {"rule": "attack", "stat": 2, "dice": [7, 6]}
D20 = {"rule": "attack", "core": "d20", "stat": 2, "target_res": 2, "target_agi": 1}
TWO_D6 = {"rule": "attack", "core": "2d6", "stat": 1, "target_res": 1}


def asked(ask):
    return answer(ask if isinstance(ask, bytes) else json.dumps(ask).encode())


def assert_answers(ask, expected):
    given_answer = asked(ask)
    for key, value in expected.items():
        assert given_answer[key] == pytest.approx(value, abs=1e-6), key


@pytest.mark.parametrize("line", CASES, ids=range(1, len(CASES) + 1))
def test_worked_examples_bare_and_whole(line):
    case = json.loads(line)
    assert_answers(case["ask"], case["expect"])
    assert_answers(line, case["expect"])


def test_an_answer_has_every_key_that_its_rules_examples_show():
    cases = [json.loads(line) for line in CASES]
    for rule in ASKS:
        own = [case for case in cases if case["ask"]["rule"] == rule]
        keys = {key for case in own for key in case["expect"]}
        assert own
        assert all(keys <= asked(case["ask"]).keys() for case in own)


@pytest.mark.parametrize(
    ("ask", "expected"),
    [
        (CHECK | {"malus": 1, "difficulty": None}, {"total": 10, "outcome": "failure"}),
        (CHECK | {"edge": 5, "dice": [1, 2, 3, 4]}, {"total": 9}),
        (CHECK | {"core": "d20", "value": 15, "edge": -2, "dice": [9, 8, 20]}, {"total": 10}),
        (
            CHECK | {"core": "2d6", "bonus": 3, "dice": [2, 6, 2]},
            {"total": None, "outcome": "success"},
        ),
        (ATTACK | {"type": None, "metal": True}, {"damage": 5, "outcome": "hit", "line": None}),
        (D20 | {"dice": [11], "damage_dice": [4]}, {"total": 13, "damage": 6, "riposte": 0}),
        (D20 | {"dice": [10], "damage_dice": [4]}, {"outcome": "miss", "damage": 0}),
        (D20 | {"dice": [20], "weapon": "d8", "damage_dice": [8, 7]}, {"damage": 17}),
        (
            TWO_D6 | {"dice": [1, 4], "type": "flame", "rank": 2, "damage_dice": [5]},
            {"total": None, "outcome": "partial", "damage": 4, "line": "plus_plus"},
        ),
        (D20 | {"rule": "attack_odds"}, {"hit": 0.5, "parry": None, "miss": 0.5}),
        (TWO_D6 | {"rule": "attack_odds"}, {"hit": 0.25, "partial": 0.5, "miss": 0.25}),
        (
            {"rule": "attack_odds", "stat": 0, "target_res": 20, "type": "piercing"},
            {"hit": 0.55 / 36, "parry": 0},
        ),
        (CHECK | {"core": None, "bonus": None}, {"total": 11}),
        ({"rule": "travel", "unit": "day"}, {"metres": 36_000}),
        ({"rule": "travel", "unit": "hour", "count": 0.5, "swimming": True}, {"metres": 1125}),
        ({"rule": "travel", "unit": "minute", "climbing": True, "crawling": True}, {"metres": 45}),
        ({"rule": "jump", "score": 12, "run_up": None}, {"long_m": 4, "high_m": 4 / 3}),
        ({"rule": "hunger", "days": 1.9}, {"stage": "disadvantage"}),
        ({"rule": "thirst", "days": 2, "con": 5}, {"stage": "helpless"}),
        ({"rule": "fall", "metres": 2.99}, {"d6": 0, "prone": False}),
        ({"rule": "breath"}, {"hold_seconds": 60, "rounds": 1}),
        ({"rule": "survival", "terrain": "arctic", "weather": None}, {"needed": 8}),
        ({"rule": "orientation"}, {"needed": 4}),
        ({"rule": "contagion"}, {"needed": 4}),
        ({"rule": "contagion", "contact": "none"}, {"needed": 2}),
        ({"rule": "successes", "total": 0}, {"successes": 0}),
        ({"rule": "successes", "dice": [3, 4]}, {"successes": 1}),
        ({"rule": "disease", "damage": 2, "successes": 4}, {"damage": 0, "cured": True}),
        (
            {"rule": "radiation", "source": "fallout_1_hour", "minutes": 0.3},
            {"dose": 0.1, "burns": [], "nausea": "scratch", "needed": 1, "dead": False},
        ),
        (
            {"rule": "radiation", "source": "irradiated_zone", "minutes": 300 * 525_600},
            {"dose": 20, "burns": ["scratch", "concussion", "wound"] + ["lesion"] * 17},
        ),
        (
            {"rule": "radiation", "source": "megaton_blast"},
            {"dose": 0, "burns": [], "nausea": None, "needed": None, "dead": True},
        ),
    ],
)
def test_variants(ask, expected):
    assert_answers(ask, expected)


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (b"{", "cannot be read as JSON"),
        (b'{"rule": "rest", "dice": [NaN]}', "cannot be read as JSON"),
        (b'{"rule": "rest", "\\ud800": 1}', "cannot be read as JSON"),
        (b"[" * 9000, "cannot be read as JSON"),
        (b'{"rule": "rest", "dice": [' + b"9" * 9000 + b"]}", "cannot be read as JSON"),
        (b'{"rule": "\xe9"}', "not UTF-8"),
        (b" " * 20_000, "at most 16384 bytes"),
        ([CHECK], "must be a JSON object"),
        ({"ask": None}, "must be a JSON object"),
        ({}, "“rule” must be one of: check, attack,"),
        ({"rule": ["check"]}, "“rule” must be one of"),
        ({"rule": "travel", "pace": "fast"}, "“unit” is missing"),
        ({"rule": "travel", "unit": "week"}, "“unit” must be one of: minute, hour, day."),
        ({"rule": "fall", "metres": None}, "“metres” is missing"),
        ({"rule": "fall", "metres": 3, "feet": None}, "no field “feet”"),
        ({"rule": "fall", "metres": "3"}, "“metres” must be a number"),
        ({"rule": "fall", "metres": True}, "“metres” must be a number"),
        ({"rule": "fall", "metres": -0.5}, "“metres” must be at least 0."),
        (b'{"rule": "fall", "metres": 1e999}', "“metres” must be at most 1000000000."),
        ({"rule": "fall", "metres": 10**400}, "“metres” must be"),
        ({"rule": "survival", "terrain": "moon"}, "“terrain” must be one of: plains,"),
        ({"rule": "survival", "terrain": "hills", "toxic": 5}, "“toxic” must be at most 4"),
        ({"rule": "contagion", "contact": "close"}, "must be one of: none, brief,"),
        ({"rule": "successes"}, "“total” is missing"),
        ({"rule": "successes", "dice": []}, "“dice” is missing"),
        ({"rule": "successes", "dice": [7]}, "“dice[0]” must be at most 6"),
        ({"rule": "successes", "method": "pool", "total": 9}, "“pool” takes no “total”"),
        ({"rule": "successes", "method": "core", "dice": [4]}, "“core” takes no “dice”"),
        ({"rule": "radiation", "source": "sun"}, "“source” must be one of: reactor_room,"),
        ({"rule": "radiation", "source": "meltdown"}, "“minutes” is missing"),
        ({"rule": "radiation", "source": "meltdown", "minutes": 10**9}, "at most 200000 burns"),
        ({"rule": "rest"}, "“dice” is missing"),
        ({"rule": "rest", "dices": [1]}, "no field “dices”"),
        (CHECK | {"core": "tarot"}, f"“core” must be one of: {', '.join(CORES)}."),
        (CHECK | {"value": True}, "“value” must be a whole number"),
        (CHECK | {"value": "2"}, "“value” must be a whole number"),
        (CHECK | {"value": 2.5}, "“value” must be a whole number"),
        (CHECK | {"value": 14}, "On 2d10, “value” is from -2 to 5"),
        (CHECK | {"bonus": 10**40}, "“bonus” must be at most 999"),
        (CHECK | {"dice": 4}, "“dice” must be a list"),
        (CHECK | {"dice": [4, True]}, "“dice[1]” must be a whole number"),
        (CHECK | {"dice": [0, 4]}, "“dice[0]” must be at least 1"),
        (CHECK | {"dice": [11, 4]}, "A d10 cannot show 11"),
        (CHECK | {"edge": 1}, "“dice” has too few faces: add 1d10"),
        (CHECK | {"dice": [1, 2, 3]}, "“dice” has too many faces: this roll takes 2"),
        (ATTACK | {"metal": 1}, "“metal” must be true or false"),
        (ATTACK | {"type": 3}, "“type” must be a string"),
        (ATTACK | {"type": "fire"}, "“type” must be one of: bludgeoning,"),
        (ATTACK | {"type": "flame", "rank": 3}, "“rank” must be at most 2"),
        (ATTACK | {"type": "flame"}, "“effect_dice” has too few faces: add 2d6"),
        (ATTACK | {"effect_dice": [1, 1]}, "“effect_dice” has too many"),
        (ATTACK | {"damage_dice": [1]}, "“damage_dice” has too many"),
        (D20 | {"dice": [20], "damage_dice": [4]}, "“damage_dice” has too few faces: add 1d6"),
        (D20 | {"dice": [15], "weapon": "d1!"}, "every face explodes"),
        ({"rule": "night", "dice": [5]}, "too few"),
        ({"rule": "night", "dice": [4, 1]}, "too many"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_line_is_refused_with_its_cause(ask, cause):
    with pytest.raises(RuleError) as refusal:
        asked(ask)
    assert cause in str(refusal.value)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(CASES),
    st.sampled_from(sorted({name for ask in ASKS.values() for name in ask.model_fields})),
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
        st.lists,
        max_leaves=4,
    ),
)
def test_any_value_in_any_field_is_answered_or_refused(line, field, value):
    try:
        json.dumps(asked(json.loads(line)["ask"] | {field: value}), allow_nan=False)
    except RuleError as refusal:
        str(refusal)


def test_blank_lines_are_skipped_and_a_long_one_counts_once():
    stream = BytesIO(b"\xef\xbb\xbf\r\n1\r\n \t\n" + b"x" * 100_000 + b"\n2")
    first, long, last = lines_of(stream)
    assert (first, last) == (b"1\r\n", b"2")
    assert len(long) < 20_000
