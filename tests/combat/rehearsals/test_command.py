"""`veillee rehearse`, which has no database here."""

import json
import sys

import pytest
from django.core.management import CommandError, call_command

SURE = {"name": "Axe", "kind": "melee", "dice": "99", "to_hit": 50}
FIGHT = {
    "core": "d20",
    "party": [{"key": "zoe", "name": "Zoé", "hp": 500, "gear": [SURE]}, {"name": "Zoé", "hp": 500}],
    "foes": [{"key": "rat", "name": "Rat", "hp": 3}],
}


@pytest.fixture
def rehearse(tmp_path, capsys):
    def run(content, *options, encoding="utf-8"):
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
        (tmp_path / "fight.json").write_text(text, encoding=encoding)
        call_command("rehearse", str(tmp_path / "fight.json"), "--fights", "10", *options)
        return capsys.readouterr()

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_prints_its_four_figures_and_nothing_else(rehearse, encoding):
    out, err = rehearse(FIGHT, encoding=encoding)
    answer = json.loads(out)
    assert 1 <= answer.pop("rounds") < 1.5
    assert (answer, err) == ({"fights": 10, "won": 1, "fell": {"Zoé": 0, "Zoé 2": 0}}, "")


def test_a_seed_decides_the_answer_and_a_terminal_gets_a_bar(rehearse, monkeypatch):
    duel = {"core": "2d10", "party": [{"name": "Hero"}], "foes": [{"name": "Foe"}]}
    first, other = (rehearse(duel, "--seed", seed).out for seed in ("4", "5"))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    out, err = rehearse(duel, "--seed", "4")
    assert out == first != other
    assert f"\r[{'#' * 15}{'-' * 15}] 5/10" in err


def test_a_creature_may_name_what_only_another_kit_has(rehearse):
    """Magic missile never misses, and deals at least 6."""
    mage = {"name": "Mage", "hp": 99, "carries": ["magic_missile"]}
    wall = {"name": "Wall", "hp": 6, "defence": 9}
    answer = json.loads(rehearse({"core": "2d6", "party": [mage], "foes": [wall]}).out)
    assert (answer["won"], answer["rounds"]) == (1, 1)


def test_fights_that_are_cut_off_are_reported_apart(rehearse):
    walls = [{"name": "Wall", "defence": 9}]
    out, err = rehearse({"core": "2d6", "party": walls, "foes": walls})
    assert (json.loads(out)["won"], "not counted as won: 10" in err) == (0, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"core": "d20",', "The JSON stops short"),
        ([], "must hold “core”, “party” and “foes”"),
        (FIGHT | {"core": ["d6"]}, 'core: It must be: "2d10"'),
        (FIGHT | {"foes": []}, "foes: It must be a list of at least one creature."),
        (FIGHT | {"foe": []}, "foe: There is no such field."),
        (FIGHT | {"foes": [{"name": "Rat", "hp": "x"}]}, "foes › 1 (Rat) › hp: It must be a whole"),
        (FIGHT | {"foes": [{"name": "Rat", "carries": ["wand"]}]}, "has the key “wand”"),
        (FIGHT | {"foes": [3]}, "foes › 1: It must be a set of fields"),
        (FIGHT | {"foes": FIGHT["foes"] * 61}, "at most 60 fighters"),
    ],
)
def test_a_bad_file_gets_its_cause(rehearse, content, cause):
    with pytest.raises(CommandError) as refusal:
        rehearse(content)
    assert cause in str(refusal.value)


def test_so_do_a_missing_file_and_no_fights(rehearse, tmp_path):
    with pytest.raises(CommandError, match="cannot be opened"):
        call_command("rehearse", str(tmp_path / "none.json"))
    with pytest.raises(CommandError, match="from 1 to"):
        rehearse(FIGHT, "--fights", "0")
