"""The GM corrects a result without a reroll, or undoes it with its whole chain."""

import pytest

from tests.cast import game_state, soup
from tests.combat import fights
from tests.combat.fights import prompt, statuses, texts
from tests.table.past.rewrites import Preview
from tests.table.replays import as_a_browser_posts


def first(answer):
    return next(entry["seq"] for entry in answer["entries"] if entry["kind"] != "undo")


def swing(table, **fields):
    """Maëlle's hatchet: 2d10 + 3 + 1, less a prowler's 2."""
    fields = {"target": table.id("Prowler 1"), "weapon": table.id("Hatchet"), **fields}
    return first(table.maelle.does("attack", **fields))


def bite(table, kind="frost"):
    """Prowler 1 on Maëlle: 11 + 2 + 1 − 1 is 3 damage, and she must save at disadvantage."""
    claws = str(table.creature("Prowler 1").gear[0].pk)
    table.gm.does("set_damage_type", item=claws, damage_type=kind, rank=0)
    fields = {"attacker": table.id("Prowler 1"), "target": table.id("Maëlle"), "weapon": claws}
    return first(table.gm.does("attack", faces=[5, 6, 1, 1], **fields))


def save(table, faces, **fields):
    answer = table.maelle.does("answer_prompt", prompt=prompt(table.maelle), faces=faces, **fields)
    return first(answer)


def correct(table, entry, **fields):
    """With no faces to give, it fails if it needs a single new die."""
    return first(table.gm.does("correct", entry=entry, **{"faces": [], **fields}))


def card(person, seq):
    return soup(person.get()).select_one(f'.entry[data-seq="{seq}"]').get_text(" ", strip=True)


def test_another_target_takes_the_same_dice_against_its_own_defence(table):
    table.gm.does("edit_sheet", creature=table.id("Prowler 2"), own_defence=4)
    wrong = swing(table, faces=[7, 6])
    right = correct(table, wrong, target=table.id("Prowler 2"))
    assert (table.hp("Prowler 1"), table.hp("Prowler 2")) == (12, 9)
    assert table.ilan.heard.startswith("Maëlle strikes Prowler 2 · 3 damage · 13 + 3 STR")
    assert {"real", "corrected"} <= set(card(table.ilan, right).lower().split())
    assert "already undone" in table.gm.is_refused("correct", entry=wrong, bonus=1)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("change", "prowler", "maelle"),
    [
        ({"bonus": 2}, 5, 18),
        ({"bonus": -5}, 12, 18),
        ({"bonus": -9}, 12, 15),  # 4 short of 10, less her RES.
        ({"critical": "yes"}, 2, 18),
        ({"off": ["defence"]}, 5, 18),
        ({"weapon": "ranged"}, 9, 18),
        ({"dice": [4, 6]}, 10, 18),
        ({"edge": 1, "faces": [9]}, 4, 18),
        ({"edge": -1, "faces": [3]}, 11, 18),
    ],
)
def test_another_modifier(table, change, prowler, maelle):
    correct(table, swing(table, faces=[7, 6]), **change)
    assert (table.hp("Prowler 1"), table.hp("Maëlle")) == (prowler, maelle)


@pytest.mark.sweep
@pytest.mark.parametrize("core", ["2d10", "2d6", "d20"])
def test_the_servers_dice_are_not_thrown_again(table, core):
    table.plays_on(core)
    entry = swing(table)
    lost, said = 12 - table.hp("Prowler 1"), table.gm.journal()[-1]["text"]
    right = correct(table, entry, target=table.id("Prowler 2"))
    assert (table.hp("Prowler 1"), table.hp("Prowler 2")) == (12, 12 - lost)
    assert table.gm.journal()[-1]["text"].startswith(said.replace("Prowler 1", "Prowler 2"))
    assert "real" not in card(table.gm, right).lower()


def test_a_miss_made_a_hit_asks_only_for_the_damage_die(table):
    table.plays_on("d20")
    entry = swing(table, faces=[9])  # 9 + 3 + 1 against 10 + 2 + 2.
    asked = table.gm.tries("correct", entry=entry, bonus=1, faces=[]).json()
    assert asked["needs"] == {"count": 1, "sides": 6}
    correct(table, entry, bonus=1, faces=[4])
    assert table.hp("Prowler 1") == 12 - 4 - 3


def test_correcting_back_finds_the_dice_that_were_set_aside(table):
    table.plays_on("d20")
    missed = correct(table, swing(table, faces=[10, 4]), bonus=-1)
    assert table.hp("Prowler 1") == 12
    correct(table, correct(table, missed, bonus=-2), bonus=0)
    assert table.hp("Prowler 1") == 12 - 4 - 3


def test_a_pending_save_moves_to_the_new_targets_phone(table):
    correct(table, bite(table), target=table.id("Ilan"))
    assert (table.hp("Maëlle"), table.hp("Ilan")) == (18, 11)
    assert (len(table.maelle.section("prompts")), len(table.ilan.section("prompts"))) == (0, 1)


def test_an_answered_save_is_not_asked_again(table):
    entry = bite(table)
    save(table, [1, 2, 3])
    correct(table, entry, bonus=2)
    assert (table.hp("Maëlle"), statuses(table, "Maëlle")) == (13, [("immobilised", 0)])
    assert table.gm.section("prompts") == []


def test_a_save_keeps_the_bonus_with_which_it_was_answered(table):
    entry = bite(table)
    save(table, [3, 4, 9], bonus=2)  # 7 + 2 AGI + 2 just reaches 11.
    for bonus in (1, 2):
        entry = correct(table, entry, bonus=bonus)
        assert (table.hp("Maëlle"), statuses(table, "Maëlle")) == (15 - bonus, [])


def test_a_hit_made_a_parry_takes_back_the_save_and_what_it_cost(table):
    entry = bite(table)
    save(table, [1, 2, 3])
    correct(table, entry, bonus=-3)
    assert (table.hp("Maëlle"), statuses(table, "Maëlle")) == (18, [])


def test_a_save_is_corrected_alone_and_stays_in_its_chain(table):
    entry = bite(table, "poison")
    failed = save(table, [4, 4, 9])  # 8 + 1 CON.
    assert [each["kind"] for each in table.gm.section("prompts")] == ["proposal"]
    table.gm.does("decide", prompt=prompt(table.gm), decision="confirm")
    correct(table, failed, bonus=2)
    maelle = table.creature("Maëlle")
    assert (maelle.hp, maelle.dead, table.gm.section("prompts")) == (15, False, [])
    table.gm.does("undo", entry=entry)
    assert (table.hp("Maëlle"), table.gm.section("prompts")) == (18, [])


def test_correcting_one_answer_leaves_the_others(table):
    table.gm.does("request_roll", creatures=[table.id("Maëlle"), table.id("Ilan")], test="agi")
    prompts = [each["id"] for each in table.gm.section("prompts")]
    answers = table.gm.does("answer_for_all", prompts=prompts, faces=[4, 4, 2, 2])
    correct(table, first(answers), bonus=1)
    standing = [each for each in table.ilan.journal() if not each["undone"] and "total" in each]
    assert [each["total"] for each in standing] == [2 + 2 + 3, 4 + 4 + 2 + 1]


def test_one_undo_takes_back_blow_save_and_death_and_another_restores_them(table):
    entry = bite(table, "poison")
    save(table, [1, 2, 3])
    table.gm.does("decide", prompt=prompt(table.gm), decision="confirm")
    after = game_state(table)
    assert table.gm.section("undo")["seq"] == entry
    undone = table.gm.does("undo", entry=entry)
    assert texts(undone) == ["Undone: Prowler 1 strikes Maëlle"]
    maelle = table.creature("Maëlle")
    assert (maelle.hp, maelle.dead, table.gm.section("prompts")) == (18, False, [])
    table.gm.does("undo", entry=undone["seq"])
    assert game_state(table) == after


def test_one_tap_undo_goes_back_in_order_past_a_late_answer(table):
    bite(table, "poison")
    table.gm.does("adjust_hp", creature=table.id("Maëlle"), amount=2, way="gain")
    save(table, [1, 2, 3])
    table.gm.does("decide", prompt=prompt(table.gm), decision="confirm")
    seen = []
    while latest := table.gm.section("undo"):
        table.gm.does("undo", entry=latest["seq"], alone=latest["alone"])
        seen.append((table.hp("Maëlle"), [each["kind"] for each in table.gm.section("prompts")]))
    assert seen == [(17, ["proposal"]), (17, ["save"]), (15, ["save"]), (18, [])]


def test_an_undo_cancels_the_save_that_a_phone_still_shows(table):
    entry = bite(table)
    asked = prompt(table.maelle)
    table.gm.does("undo", entry=entry)
    assert "already answered" in table.maelle.is_refused("answer_prompt", prompt=asked)


def test_a_blow_is_corrected_after_its_turn_has_passed(table):
    fights.start(table)
    fights.go_to(table, "Maëlle")
    entry = swing(table, faces=[7, 6])
    fights.next_turn(table)
    assert table.gm.does("correct", entry=entry, bonus=1)["warnings"] == []
    assert (table.hp("Prowler 1"), fights.turn(table)) == (6, ("Prowler 2", 1))


def test_a_correction_lists_what_came_after_and_no_longer_holds(table):
    entry = bite(table)
    save(table, [1, 2, 3])
    table.gm.does("lift_status", affliction=str(table.creature("Maëlle").current_afflictions[0].pk))
    preview = Preview(table, "correct", entry=entry, bonus=-3)
    assert (len(preview.failures), table.hp("Maëlle")) == (2, 15)
    preview.confirm()
    assert table.hp("Maëlle") == 18


def test_a_private_check_stays_with_its_player(table):
    entry = first(table.maelle.does("check", ability="agi", audience="gm", faces=[4, 4]))
    seq = table.ilan.last_seq
    correct(table, entry, ability="str")
    assert table.maelle.heard == "Maëlle tests STR · Success · 8 + 3 STR = 11 against 11"
    assert table.ilan.last_seq == seq


def test_a_blow_is_corrected_in_the_core_that_it_was_struck_in(table):
    entry = swing(table, faces=[7, 6])
    table.plays_on("d20")
    correct(table, entry, bonus=1)
    assert table.hp("Prowler 1") == 6


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"luck": "x"}, "cannot change “luck”"),
        ({"target": ""}, "Choose a target"),
        ({"dice": [7]}, "as many faces as were thrown: 2"),
        ({"dice": [7, 11]}, "A d10 cannot show 11"),
        ({"faces": [3]}, "Left over: 3"),
    ],
)
def test_a_refused_correction_changes_nothing(table, change, cause):
    entry = swing(table, faces=[7, 6])
    before = game_state(table)
    assert cause in table.gm.is_refused("correct", entry=entry, **change)
    assert (game_state(table), table.gm.last_seq) == (before, entry)


def test_a_message_cannot_be_corrected(table):
    assert "Undo it" in table.gm.is_refused("correct", entry=table.gm.does("say", text="Hi")["seq"])


def loot_roll(table):
    loot = table.gm.section("loot")[0]["id"]
    table.gm.does("open_loot", loot=loot)
    return first(table.maelle.does("roll_loot", loot=loot))


RESULTS = {
    "attack": lambda t: swing(t, bonus=2, why="Uphill", off=["defence"]),
    "check": lambda t: first(t.maelle.does("check", skill=t.id("Survival"), edge=1)),
    "duel": lambda t: first(
        t.gm.does("start_duel", attacker=t.id("Hollow"), victim=t.id("Prowler 1"))
    ),
    "kit": lambda t: first(t.gm.does("use_item", item=t.id("Medical kit"), target=t.id("Ilan"))),
    "loot": loot_roll,
    "save": lambda t: bite(t) and save(t, [1, 2, 3]),
    "trap": lambda t: first(
        t.gm.does("spring_trap", target=[t.id("Noé"), t.id("Sacha")], damage_type="flame", rank=2)
    ),
}


@pytest.mark.parametrize("kind", RESULTS)
def test_the_form_sent_untouched_gives_the_same_result(table, kind):
    entry = RESULTS[kind](table)
    before = game_state(table)
    form = soup(table.gm.get("part/correction", entry=entry)).form
    answer = table.gm.client.post(f"{table.gm.home}act/correct", as_a_browser_posts(form)).json()
    assert [each["kind"] for each in answer.get("entries", [])] == ["corrected"], answer
    assert game_state(table) == before
