"""Maëlle's STR of +3 is a score of 16: 5.33 m long and 2 m high. Sacha's +2 gives 4.67 m."""

import pytest

from tests.combat.playing import answers, kinds, prompts, statuses
from tests.world.time.passing import CORES, ids, said

PASS = {"2d10": [9, 9], "d20": [18], "2d6": [1, 1]}
FAIL = {"2d10": [1, 2], "d20": [2], "2d6": [6, 6]}


def jump(table, name, metres, **fields):
    return table.gm.does("jump", creatures=ids(table, name), metres=metres, **fields)


@pytest.mark.parametrize("core", CORES)
def test_only_what_is_out_of_reach_takes_a_roll(table, core):
    table.plays_on(core)
    for reach, how in [(5.33, {}), (2.67, {"standing": True}), (2, {"upward": True})]:
        assert "Success" in said(jump(table, "Maëlle", reach, depth=9, **how))
        assert prompts(table.maelle) == []
        jump(table, "Maëlle", reach + 0.1, depth=9, **how)
        assert kinds(answers(table.maelle, PASS[core])) == ["check"]
    assert table.hp("Maëlle") == 18


@pytest.mark.parametrize("core", CORES)
def test_falling_short_is_a_fall_and_a_bad_landing_leaves_one_prone(table, core):
    table.plays_on(core)
    jump(table, "Maëlle", 5.5, depth=6, rough=True)
    assert "Maëlle falls short" in said(answers(table.maelle, [*FAIL[core], 3, 4]))
    assert (table.hp("Maëlle"), statuses(table, "Maëlle")) == (11, ["prone"])
    jump(table, "Sacha", 5, depth=6, rough=True, faces=PASS[core] + FAIL[core])
    assert (table.hp("Sacha"), statuses(table, "Sacha")) == (16, ["prone"])


def test_a_skill_counts_in_either_language_and_the_immobilised_are_warned_of(table):
    table.gm.does(
        "add_skill", creature=table.id("Sacha"), name="athletisme", ability="str", bonus=3
    )
    table.afflict("Sacha", "immobilised")
    answer = jump(table, "Sacha", 5, faces=[3, 3])
    assert (answer["entries"][-1]["total"], kinds(answer)) == (11, ["jump", "check"])
    assert answer["warnings"] == ["Sacha cannot do this: Immobilised."]


@pytest.mark.parametrize(
    ("core", "faces", "working"),
    [
        ("2d10", [6, 7], "15 against 16"),
        ("d20", [12], "14 against 15"),
        ("2d6", [1, 1, 5, 5], "5, 5 against STR 4"),
    ],
)
def test_half_as_far_again_is_five_points_harder(table, core, faces, working):
    table.plays_on(core)
    told = said(jump(table, "Sacha", 7, faces=faces))
    assert working in told
    assert "falls short" in told
