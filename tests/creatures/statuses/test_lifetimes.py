"""How a status begins, lasts and ends, and those that the GM invents."""

import pytest

from tests.combat.playing import answers, next_turn, prompts, sees, skirmish, statuses, texts


def left(table, name):
    return [each.turns for each in table.creature(name).current_afflictions]


def test_each_cause_has_its_own_end(table):
    skirmish(table)
    table.afflict("Ilan", "dazed", turns=1, cause="A stone")
    table.afflict("Ilan", "dazed", turns=2, cause="Fumes")
    shown = sees(table.ilan, "playing")["own_statuses"]
    assert [each["details"] for each in shown] == [
        "1 turn · Cause: A stone",
        "2 turns · Cause: Fumes",
    ]
    next_turn(table)
    assert left(table, "Ilan") == [1, 2]
    next_turn(table)
    assert left(table, "Ilan") == [1]
    next_turn(table, 3)
    assert left(table, "Ilan") == []


def test_a_status_gained_on_ones_own_turn_counts_from_the_next(table):
    skirmish(table)
    table.afflict("Maëlle", "cowed", turns=1)
    next_turn(table, 3)
    assert statuses(table, "Maëlle") == ["cowed"]
    next_turn(table)
    assert statuses(table, "Maëlle") == []


def test_the_end_of_the_fight_clears_only_what_lasted_for_it(table):
    skirmish(table)
    table.afflict("Ilan", "poisoned")
    table.afflict("Ilan", "immobilised", until="fight")
    table.afflict("Ilan", "blinded")
    blow = table.afflict("Ilan", "knocked_out", until="fight")
    table.gm.does("edit_status", affliction=blow, until="day")
    table.gm.does("end_fight")
    assert statuses(table, "Ilan") == ["blinded", "knocked_out"]


def test_a_save_at_the_end_of_each_turn(table):
    skirmish(table)
    table.afflict("Ilan", "blinded", saving="int")
    next_turn(table)
    assert prompts(table.ilan) == []
    next_turn(table)
    assert [(each["title"], each["stakes"]) for each in prompts(table.ilan)] == [
        ("Save: INT", "To end the status Blinded")
    ]
    answers(table.ilan, [4, 4])
    assert statuses(table, "Ilan") == ["blinded"]
    next_turn(table, 6)
    assert len(prompts(table.ilan)) == 1  # A sleeping phone does not pile up chances.
    answers(table.ilan, [4, 5])
    assert statuses(table, "Ilan") == []


def test_the_gm_asks_for_a_save_at_any_time_and_it_ends_one_cause(table):
    fumes = table.afflict("Ilan", "dazed", cause="Fumes")
    table.afflict("Ilan", "dazed", cause="A stone")
    table.gm.does("request_recovery", affliction=fumes, ability="con")
    assert "yet to roll" in table.gm.is_refused("request_recovery", affliction=fumes, ability="con")
    answers(table.ilan, [7, 6])
    assert [each.cause for each in table.creature("Ilan").current_afflictions] == ["A stone"]


def test_a_status_that_ends_takes_its_save_off_the_phone(table):
    fire = table.afflict("Ilan", "burning")
    table.gm.does("request_recovery", affliction=fire, ability="agi")
    remedy = table.ilan.does("remedy_status", affliction=fire)
    assert prompts(table.ilan) == []
    table.gm.does("undo", entry=remedy["seq"])
    assert (statuses(table, "Ilan"), len(prompts(table.ilan))) == (["burning"], 1)


def test_a_secret_status_shows_and_does_nothing_until_it_is_revealed(table):
    before = table.ilan.view
    secret = table.afflict("Ilan", "dazed", secret=True)
    table.gm.does("request_recovery", affliction=secret, ability="con", faces=[1, 2])
    assert table.ilan.view == before
    assert table.ilan.does("check", ability="con", faces=[5, 5])["entries"][0]["total"] == 10
    table.gm.does("reveal_status", affliction=secret)
    assert table.ilan.does("check", ability="con", faces=[5, 5])["entries"][0]["total"] == 8


def test_immunity_only_warns_the_gm_and_a_second_tap_adds_nothing(table):
    table.gm.does("set_immunity", creature=table.id("Ilan"), add="status-dazed")
    fields = {"creature": table.id("Ilan"), "status": "dazed"}
    assert table.gm.does("give_status", **fields)["warnings"] == [
        "Ilan is immune to the status Dazed"
    ]
    assert "already has" in table.gm.is_refused("give_status", **fields)
    assert statuses(table, "Ilan") == ["dazed"]


def test_the_module_switches_off_and_loses_nothing(table):
    table.afflict("Maëlle", "paralysed")
    table.gm.does("set_options", statuses=False)
    table.maelle.does("attack", target=table.id("Prowler 1"))
    assert sees(table.maelle, "playing")["statuses"] == []
    table.gm.does("set_options", statuses=True)
    assert [each["key"] for each in sees(table.maelle, "playing")["statuses"]] == ["paralysed"]


def test_an_invented_status_is_enforced_explained_and_reusable(table):
    skirmish(table)
    sand = {"name": "Sand in the eyes", "value": -1, "edge": -1, "when": "sight", "tick": 2}
    table.gm.does("invent_status", creature=table.id("Ilan"), turns=1, text="It stings.", **sand)
    [shown] = sees(table.ilan, "playing")["own_statuses"]
    assert (
        shown["text"] == "It stings. Sight: −1, disadvantage. Loses 2 HP at the start of each turn."
    )
    assert "Perd 2\u00a0PV" in table.ilan.journal("fr")[-1]["text"]
    next_turn(table)
    answer = table.ilan.does("attack", target=table.id("Prowler 1"), faces=[9, 7, 6])
    assert "13 + 1 STR − 1 Sand in the eyes − 2 RES = 11" in texts(answer)[0]
    next_turn(table)
    assert (table.hp("Ilan"), statuses(table, "Ilan")) == (13, [])
    table.afflict("Maëlle", shown["key"])
    next_turn(table)
    assert table.hp("Maëlle") == 16


def test_an_invented_status_may_forbid_and_is_undone_whole(table):
    made = table.gm.does(
        "invent_status", creature=table.id("Ilan"), name="Awed", forbids="hostility"
    )
    target = table.id("Prowler 1")
    assert table.ilan.is_refused("attack", target=target) == "Ilan cannot do this: Awed."
    assert "Awed" not in str(sees(table.stranger(), "rules"))
    table.gm.does("undo", entry=made["seq"])
    assert "Awed" not in str(sees(table.gm, "rules"))
    assert statuses(table, "Ilan") == []


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("invent_status", {"name": "dazed"}, "already a status"),
        ("give_status", {"status": "smitten"}, "no status named"),
        ("give_status", {"status": "dazed", "turns": -1}, "Turns"),
    ],
)
def test_refusals(table, action, fields, cause):
    assert cause in table.gm.is_refused(action, creature=table.id("Ilan"), **fields)


def test_what_lasts_for_a_fight_that_never_comes_ends_at_dawn(table):
    table.afflict("Ilan", "knocked_out", until="fight")
    table.gm.does("skip_time", amount=21)
    assert statuses(table, "Ilan") == ["knocked_out"]
    table.gm.does("skip_time", to="dawn")
    assert statuses(table, "Ilan") == []


def test_the_prone_are_up_by_dawn_and_the_dazed_are_not(table):
    for status in ("prone", "dazed"):
        table.afflict("Ilan", status)
    table.gm.does("skip_time", to="dusk")
    assert statuses(table, "Ilan") == ["prone", "dazed"]
    table.gm.does("skip_time", to="dawn")
    assert statuses(table, "Ilan") == ["dazed"]
