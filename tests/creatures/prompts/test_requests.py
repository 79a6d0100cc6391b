"""The GM asks for checks and saves. Sacha and Noé have no player."""

import pytest

from rules.dice import EnteredDice
from tests.combat.playing import answers, kinds, prompts, texts


def ask(table, *names, test="agi", **fields):
    creatures = [table.id(name) for name in names or ("Maëlle", "Ilan")]
    return table.gm.does("request_roll", creatures=creatures, test=test, **fields)


def late(table):
    return [each["creature"]["name"] for each in prompts(table.gm)]


def test_each_phone_gets_its_own_request_and_the_gm_sees_who_is_late(table):
    asked = ask(table, "Maëlle", "Ilan", "Sacha", difficulty=13, reason="The ledge", faces=[9, 4])
    assert texts(asked)[0] == "The GM calls on Maëlle, Ilan, Sacha. Check: AGI · The ledge"
    assert "Sacha tests AGI · The ledge · Success" in texts(asked)[1]
    [mine] = prompts(table.maelle)
    assert (mine["title"], mine["stakes"], mine["odds"]) == ("Check: AGI", "The ledge", "55%")
    assert late(table) == ["Maëlle", "Ilan"]
    assert "not yours" in table.ilan.is_refused("answer_prompt", prompt=mine["id"])
    assert "Failure · 10 + 2 AGI = 12 against 13" in texts(answers(table.maelle, [5, 5]))[0]
    assert late(table) == ["Ilan"]
    assert "already answered" in table.gm.is_refused("answer_prompt", prompt=mine["id"])


def test_the_gm_rolls_for_one_who_is_late(table):
    ask(table)
    hers = prompts(table.maelle)[0]["id"]
    assert "Maëlle tests AGI" in texts(table.gm.does("answer_prompt", prompt=hers))[0]
    assert "already answered" in table.maelle.is_refused("answer_prompt", prompt=hers)
    assert late(table) == ["Ilan"]


def test_the_gm_rolls_for_all_with_real_dice_and_corrects_one(table):
    ask(table)
    waiting = [each["id"] for each in prompts(table.gm)]
    assert (
        table.gm.tries("answer_for_all", prompts=waiting, faces=[5, 5]).json()["asking"] == "Ilan"
    )
    hers, his = table.gm.does("answer_for_all", prompts=waiting, faces=[5, 5, 2, 2])["entries"]
    assert (hers["total"], his["total"], late(table)) == (12, 7, [])
    table.gm.does("correct", entry=hers["seq"], bonus=2)
    checks = [each for each in table.ilan.journal() if each["kind"] == "check"]
    assert [each["total"] for each in checks if not each["undone"]] == [7, 14]


def test_the_gm_cancels_what_is_left(table):
    ask(table)
    answers(table.maelle, [5, 5])
    his = prompts(table.ilan)[0]["id"]
    assert "may not" in table.ilan.is_refused("cancel_prompts", prompts=[his])
    table.gm.does("cancel_prompts", prompts=[his])
    assert (late(table), table.ilan.heard) == ([], "Ilan no longer has to roll")
    assert table.maelle.heard.startswith("Maëlle tests AGI")


def test_undoing_a_request_takes_its_answers_and_its_prompts(table):
    asked = ask(table)
    answered = answers(table.maelle, [5, 5])
    table.gm.does("undo", entry=asked["seq"])
    assert late(table) == []
    assert [each["undone"] for each in table.gm.journal() if each["seq"] == answered["seq"]] == [
        True
    ]


@pytest.mark.parametrize(
    ("core", "passing", "failing"),
    [("2d10", [5, 4], [4, 3]), ("d20", [8], [6]), ("2d6", [4, 6], [6, 6])],
)
def test_a_save_on_each_core(table, core, passing, failing):
    table.plays_on(core)
    ask(table, save=True)
    assert "· Saved" in texts(answers(table.maelle, passing))[0]
    assert "· Failure" in texts(answers(table.ilan, failing))[0]


def test_edge_sense_and_statuses_reach_the_roll(table):
    table.afflict("Maëlle", "deafened")
    ask(table, edge=1, sense="hearing")
    assert answers(table.maelle, [2, 5, 9])["entries"][0]["total"] == 7 + 2
    assert answers(table.ilan, [2, 5, 9])["entries"][0]["total"] == 14 + 3


def test_a_skill_is_rolled_as_each_sheet_has_it(table):
    table.ilan.does("add_skill", creature=table.id("Ilan"), name="Survival", ability="int", bonus=1)
    asked = ask(table, "Maëlle", "Ilan", "Sacha", test="skill:Survival", faces=[5, 5])
    assert "10 + 1 CON = 11" in texts(asked)[1]
    assert "10 + 1 CON + 2 Survival" in texts(answers(table.maelle, [5, 5]))[0]
    assert "10 + 2 INT + 1 Survival" in texts(answers(table.ilan, [5, 5]))[0]


@pytest.mark.parametrize(("audience", "read"), [("gm", ["check"]), ("blind", [])])
def test_a_private_request_reaches_no_other_phone(table, audience, read, monkeypatch):
    monkeypatch.setattr("campaign.table.dice.SERVERS_DICE", EnteredDice([5, 5]))
    before = table.ilan.view
    ask(table, "Maëlle", audience=audience, difficulty=17)
    assert bool(prompts(table.maelle)[0]["odds"]) == (audience == "gm")
    assert kinds(answers(table.maelle, [5, 5])) == read
    assert "12 against 17" in table.gm.heard
    assert table.ilan.view == before


def test_a_hidden_creature_rolls_unseen(table):
    assert kinds(ask(table, "Ilan", "Prowler 3")) == ["request", "check"]
    assert table.maelle.heard == "The GM calls on Ilan. Check: AGI"


def test_a_request_follows_the_character_to_the_gm_and_to_a_new_phone(table):
    ask(table, "Ilan")
    table.gm.does("remove_player", player=table.ilan.id)
    assert late(table) == ["Ilan"]
    assert answers(table.joins("Ilan"), [5, 5])["entries"][0]["total"] == 13


def test_refusals(table):
    assert "Choose who rolls" in table.gm.is_refused("request_roll", test="agi")
    fields = {"creatures": [table.id("Ilan")], "test": "skill:Juggling"}
    assert "Choose an ability or a skill" in table.gm.is_refused("request_roll", **fields)
    assert "may not" in table.ilan.is_refused("request_roll", **fields)
