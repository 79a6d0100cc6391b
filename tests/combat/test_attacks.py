import re

import pytest

from tests.cast import soup
from tests.combat.playing import answers, hand, kinds, prompts, skirmish, statuses, texts


def swing(table, faces, target="Prowler 1", **fields):
    """Maëlle's hatchet: 2d10 + 3 + 1, less the prowler's 2."""
    fields = {"target": table.id(target), "weapon": table.id("Hatchet"), "faces": faces, **fields}
    return table.maelle.does("attack", **fields)["entries"][0]


def test_a_hit_takes_hit_points_and_shows_its_working(table):
    swing(table, [7, 6])
    assert table.hp("Prowler 1") == 7
    working = "Maëlle strikes Prowler 1 · 5 damage · 13 + 3 STR + 1 Hatchet − 2 RES = 15"
    assert table.gm.heard == f"{working} · 15 − 10 = 5 · Prowler 1: 12 → 7 HP"
    assert table.ilan.heard == f"{working} · 15 − 10 = 5 · Prowler 1: hurt"
    assert table.ilan.journal("fr")[-1]["text"].startswith(
        "Maëlle frappe Prowler 1 · 5\u00a0dégâts"
    )


@pytest.mark.parametrize(
    ("faces", "result", "prowler", "maelle"),
    [
        ([6, 6], "Critical: 8", 4, 18),
        ([0, 0], "Critical: 24", 0, 18),
        ([3, 5], "Parried", 12, 18),
        ([1, 2], "Riposte: 4", 12, 14),
        ([3, 4], "Missed", 12, 18),  # Her own RES of 1 absorbs the riposte.
    ],
)
def test_outcomes(table, faces, result, prowler, maelle):
    assert result in swing(table, faces)["text"]
    assert (table.hp("Prowler 1"), table.hp("Maëlle")) == (prowler, maelle)


def test_a_ranged_attack_uses_agility(table):
    assert swing(table, [7, 6], weapon=table.id("Sling"), bonus=-1)["total"] == 13 + 2 - 1 - 2


def test_statuses_on_both_sides_count(table):
    table.afflict("Maëlle", "dazed")
    table.afflict("Maëlle", "dazed", cause="A second blow")
    table.afflict("Prowler 1", "prone")
    assert swing(table, [1, 8, 9])["total"] == 17 + 3 + 1 - 2 - 2
    assert swing(table, [1, 8, 9], weapon=table.id("Sling"))["total"] == 9 + 2 - 2 - 2


@pytest.mark.parametrize("status", ["paralysed", "cowed"])
def test_a_target_that_cannot_fight_does_not_strike_back(table, status):
    table.afflict("Prowler 1", status)
    assert "cannot strike back" in swing(table, [1, 1])["text"]
    assert table.hp("Maëlle") == 18


def test_a_rule_stops_a_player_and_only_warns_the_gm(table):
    table.afflict("Maëlle", "cowed")
    fields = {"attacker": table.id("Maëlle"), "target": table.id("Prowler 1"), "faces": [7, 6]}
    assert table.maelle.is_refused("attack", **fields) == "Maëlle cannot do this: Cowed."
    assert table.gm.does("attack", **fields)["warnings"] == ["Maëlle cannot do this: Cowed."]
    assert table.hp("Prowler 1") == 8


def test_only_the_gm_decides_a_critical(table):
    fields = {"attacker": table.id("Maëlle"), "target": table.id("Prowler 1"), "faces": [7, 6]}
    assert "no field “critical”" in table.maelle.is_refused("attack", critical="yes", **fields)
    table.gm.does("attack", critical="yes", **fields)
    assert table.hp("Prowler 1") == 4


@pytest.mark.parametrize(
    ("target", "weapon", "cause"),
    [
        ("Maëlle", "Hatchet", "itself"),
        ("Prowler 3", "Hatchet", "not at the table"),
        ("Prowler 1", "Rivet gun", "no such weapon"),
        ("Prowler 1", "Compass", "no such weapon"),
    ],
)
def test_refusals(table, target, weapon, cause):
    fields = {"target": table.id(target), "weapon": table.id(weapon)}
    assert cause in table.maelle.is_refused("attack", **fields)


def test_a_hidden_attacker_stays_unnamed(table):
    table.gm.does("attack", attacker=table.id("Prowler 3"), target=table.id("Ilan"), faces=[9, 8])
    assert table.maelle.heard == "Something strikes Ilan · Hit · Ilan: 15 → 6 HP"
    assert table.maelle.finds("prowler") == []
    assert len(table.gm.finds("prowler 3 strikes")) == 1


def test_a_hidden_defence_cannot_be_worked_out(table):
    table.gm.does("edit_sheet", creature=table.id("Prowler 1"), defence_hidden=True)
    assert "Its defence is unknown" in table.maelle.get("part/attack")
    assert "%" not in table.maelle.get("part/attack")
    assert "total" not in swing(table, [7, 6])
    assert table.ilan.heard == (
        "Maëlle strikes Prowler 1 · Hit · 13 + 3 STR + 1 Hatchet · Prowler 1: hurt"
    )


@pytest.mark.parametrize("targets", [["Prowler 1"], ["Prowler 1", "Prowler 2"]])
def test_a_riposte_does_not_give_a_hidden_defence_away(table, targets):
    table.gm.does("edit_sheet", creature=table.id(targets[-1]), defence_hidden=True)
    before = table.hp("Maëlle")
    answer = table.maelle.does("attack", target=[*map(table.id, targets)], faces=[1, 2])
    assert table.hp("Maëlle") < before
    for entry, name in zip(answer["entries"], targets, strict=True):
        without_dice = rf"Maëlle strikes {name} · Riposte · Maëlle: \d+ → \d+ HP"
        assert re.fullmatch(without_dice, entry["text"])
    assert "3 + 3 STR" in table.gm.heard


def test_a_new_attacker_starts_with_its_own_weapon(table):
    def in_hand(drawn_for):
        asked = {"attacker": table.id("Maëlle"), "drawn_for": table.id(drawn_for)}
        card = soup(table.gm.get("part/attack", weapon="melee", **asked))
        return card.select_one("[name=weapon][checked]")["value"]

    assert in_hand(drawn_for="Ilan") == table.id("Hatchet")
    assert in_hand(drawn_for="Maëlle") == "melee"


def test_odds_are_shown_first(table):
    card = soup(table.maelle.get("part/attack")).get_text()
    assert "72% hit 7% parry 21% riposte" in card


@pytest.mark.parametrize(
    ("core", "query", "odds"),
    [
        # Each die is at or under 5 five times in six.
        ("2d6", {}, "69.4% hit 27.8% half damage 2.8% miss"),
        # +4 against 14 needs a 10; with advantage, 1 − (9/20)².
        ("d20", {}, "55% hit 45% miss"),
        ("d20", {"edge": 1}, "79.8% hit 20.2% miss"),
        # Without the hatchet's +1, and with −1, the dice alone must pass 10.
        ("2d10", {"off": "weapon", "bonus": -1}, "55% hit 9% parry 36% riposte"),
    ],
)
def test_odds_follow_the_core_and_the_modifiers(table, core, query, odds):
    table.plays_on(core)
    assert odds in soup(table.maelle.get("part/attack", **query)).get_text()


@pytest.mark.parametrize(
    ("core", "faces", "damage", "working"),
    [
        ("2d6", [5, 2, 6], 4, "5, 2 against STR 5"),
        ("2d6", [6, 2, 5], 1, "Damage 5, halved − 2 protection = 1"),
        ("2d6", [2, 2, 1], 0, "Damage 1 − 2 protection = 0"),
        ("2d6", [6, 6], 0, "Fumble"),
        ("d20", [10, 4], 7, "10 + 3 STR + 1 Hatchet = 14"),
        ("d20", [9], 0, "AC: 10 + 2 dodge + 2 protection = 14"),
        ("d20", [20, 4, 2], 9, "1d6 (4) + 2 for the critical + 3 STR = 9"),
    ],
)
def test_the_other_cores_roll_damage_and_draw_no_riposte(table, core, faces, damage, working):
    table.plays_on(core)
    swing(table, faces)
    assert working in table.ilan.heard
    assert (table.hp("Prowler 1"), table.hp("Maëlle")) == (12 - damage, 18)


def test_a_natural_one_misses_whatever_the_bonus(table):
    table.plays_on("d20")
    assert "A natural 1 always misses" in swing(table, [1], bonus=30)["text"]
    assert table.hp("Prowler 1") == 12


def test_a_modifier_is_named_switched_off_or_added(table):
    table.afflict("Maëlle", "dazed")
    boxes = soup(table.maelle.get("part/attack")).select("input[name=off]")
    keys = {box.parent.get_text(): box["value"] for box in boxes}
    assert list(keys) == ["STR +3", "Hatchet +1", "Dazed −2", "RES −2"]
    entry = swing(table, [7, 6], off=[keys["Dazed −2"]], bonus=2, why="High ground")
    assert entry["total"] == 13 + 3 + 1 - 2 + 2
    assert "+ 2 High ground" in table.ilan.heard
    struck = soup(table.ilan.get("history")).select(".entry s")
    assert [each.get_text().replace("\u00a0", " ") for each in struck] == ["− 2 Dazed"]


def test_ranged_ripostes_are_a_table_option(table):
    swing(table, [1, 2], weapon=table.id("Sling"))
    assert table.hp("Maëlle") == 18 - (10 - 3 - 1)
    table.gm.does("set_options", ranged_riposte=False)
    swing(table, [1, 2], weapon=table.id("Sling"))
    assert table.hp("Maëlle") == 12


def test_one_throw_is_read_against_each_target(table):
    table.gm.does("edit_sheet", creature=table.id("Prowler 2"), own_defence=9)
    both = [table.id("Prowler 1"), table.id("Prowler 2")]
    answer = table.maelle.does("attack", target=both, weapon=table.id("Hatchet"), faces=[7, 6])
    assert [entry["total"] for entry in answer["entries"]] == [15, 8]
    assert [table.hp(name) for name in ("Prowler 1", "Prowler 2", "Maëlle")] == [7, 12, 17]
    table.gm.does("undo", entry=answer["seq"])
    assert [table.hp(name) for name in ("Prowler 1", "Prowler 2", "Maëlle")] == [12, 12, 18]


def test_a_target_that_gives_an_edge_adds_a_die_for_itself_alone(table):
    table.afflict("Prowler 2", "prone")
    both = [table.id("Prowler 1"), table.id("Prowler 2")]
    answer = table.maelle.does("attack", target=both, weapon=table.id("Hatchet"), faces=[7, 3, 9])
    assert [entry["total"] for entry in answer["entries"]] == [12, 18]


def test_real_dice_are_asked_for_step_by_step_and_nothing_moves_meanwhile(table):
    table.plays_on("d20")
    club = hand(table, "Maëlle", "Club", "melee", dice="1d8", damage_types={"bludgeoning": 1})
    fields = {"target": table.id("Prowler 1"), "weapon": club}
    faces = []
    for count, sides, thrown in [(1, 20, [15]), (2, 6, [1, 4]), (1, 8, [7]), (1, 6, [2])]:
        answer = table.maelle.tries("attack", faces=faces or "", **fields).json()
        assert answer["needs"] == {"count": count, "sides": sides}
        assert table.hp("Prowler 1") == 12
        faces += thrown
    table.maelle.does("attack", faces=faces, **fields)
    assert table.hp("Prowler 1") == 2
    assert [each.turns for each in table.creature("Prowler 1").current_afflictions] == [2]


def test_a_player_with_real_dice_does_not_roll_an_enemys_save(table):
    rod = hand(table, "Maëlle", "Rod", "melee", damage_types={"frost": 1})
    fields = {"target": table.id("Prowler 1"), "weapon": rod, "faces": [7, 6, 1, 2]}
    asked = table.gm.tries("attack", attacker=table.id("Maëlle"), **fields).json()
    assert (asked["needs"], asked["asking"]) == ({"count": 2, "sides": 10}, "Prowler 1")
    assert texts(table.maelle.does("attack", **fields))[1].startswith("Prowler 1 rolls a save: AGI")


def test_a_player_waits_for_their_turn_and_the_gm_need_not(table):
    skirmish(table)
    fields = {"attacker": table.id("Ilan"), "target": table.id("Prowler 1"), "faces": [7, 6]}
    assert table.ilan.is_refused("attack", **fields) == "It is not Ilan’s turn."
    assert table.gm.does("attack", **fields)["warnings"] == ["It is not Ilan’s turn."]
    assert table.hp("Prowler 1") == 10


def test_the_downed_neither_attack_nor_strike_back(table):
    table.gm.does("adjust_hp", creature=table.id("Maëlle"), amount=0, way="set")
    assert "no hit points" in table.maelle.is_refused("attack", target=table.id("Prowler 1"))
    table.gm.does("attack", attacker=table.id("Prowler 1"), target=table.id("Maëlle"), faces=[1, 2])
    assert table.hp("Prowler 1") == 12


@pytest.mark.parametrize(
    ("core", "faces", "damage"),
    [("2d10", [7, 6], 13 + 3 - 1 - 10), ("2d6", [5, 5, 8], 8 - 1), ("d20", [10, 8], 8 + 3)],
)
def test_a_trap_attacks_with_its_power(table, core, faces, damage):
    table.plays_on(core)
    trap = {"name": "Pit", "power": 3, "dice": "1d8", "target": table.id("Maëlle")}
    table.gm.does("spring_trap", faces=faces, **trap)
    assert table.hp("Maëlle") == 18 - damage
    assert table.ilan.heard.startswith("Maëlle sets off: Pit")


def test_a_trap_draws_no_riposte_and_its_saves_go_to_the_phones(table):
    trap = {"damage_type": "frost", "rank": 1, "target": [table.id("Maëlle"), table.id("Ilan")]}
    assert all(
        "Missed" in text for text in texts(table.gm.does("spring_trap", faces=[1, 2, 1, 2], **trap))
    )
    assert prompts(table.gm) == []
    table.gm.does("spring_trap", faces=[7, 6, 1, 2], **trap)
    answers(table.maelle, [9, 9])
    answers(table.ilan, [1, 2])
    assert (statuses(table, "Maëlle"), statuses(table, "Ilan")) == ([], ["immobilised"])
    assert "may not" in table.ilan.is_refused("spring_trap", **trap)


def test_the_wrong_target_is_changed_and_the_dice_kept(table):
    rod = hand(table, "Prowler 1", "Rod", "melee", damage_types={"frost": 1})
    fields = {"attacker": table.id("Prowler 1"), "weapon": rod, "faces": [7, 6, 1, 2]}
    blow = table.gm.does("attack", target=table.id("Maëlle"), **fields)
    answers(table.maelle, [1, 2])
    table.gm.does("correct", entry=blow["seq"], target=table.id("Ilan"))
    assert (table.hp("Maëlle"), statuses(table, "Maëlle"), table.hp("Ilan")) == (18, [], 10)
    assert [each["title"] for each in prompts(table.ilan)] == ["Save: AGI"]


def test_a_correction_keeps_the_save_that_was_rolled_with_its_modifiers(table):
    rod = hand(table, "Prowler 1", "Rod", "melee", damage_types={"frost": 1})
    fields = {"attacker": table.id("Prowler 1"), "weapon": rod, "faces": [7, 6, 1, 2]}
    blow = table.gm.does("attack", target=table.id("Maëlle"), **fields)
    answers(table.maelle, [4, 3], bonus=2, why="Warm coat")
    corrected = table.gm.does("correct", entry=blow["seq"], bonus=5)
    corrected = table.gm.does("correct", entry=corrected["entries"][1]["seq"], bonus=1)
    [save] = [each for each in table.gm.journal() if each["kind"] == "check"]
    assert (kinds(corrected), save["undone"]) == (["undo", "attack"], False)
    assert "Saved · 7 + 2 AGI + 2 Warm coat = 11" in save["text"].replace("\u00a0", " ")
    assert (table.hp("Maëlle"), statuses(table, "Maëlle"), prompts(table.gm)) == (13, [], [])


@pytest.mark.parametrize(("count", "control"), [(1, "radio"), (2, "checkbox")])
def test_a_correction_offers_to_swap_a_single_target(table, count, control):
    struck = [table.id("Prowler 1"), table.id("Prowler 2")][:count]
    seq = table.maelle.does("attack", target=struck, faces=[7, 6])["entries"][0]["seq"]
    ticked = soup(table.gm.get("part/correction", entry=seq)).select("[name=target][checked]")
    assert [(each["type"], each["value"]) for each in ticked] == [(control, pk) for pk in struck]


@pytest.mark.parametrize("seen", [[], ["Prowler 1"]])
def test_players_cannot_count_the_hidden_targets_of_one_attack(table, seen):
    targets = [table.id(name) for name in ("Prowler 3", "Hollow", *seen)]
    before = len(table.ilan.journal())
    table.gm.does("attack", attacker=table.id("Maëlle"), target=targets, faces=[7, 6])
    [told] = table.ilan.journal()[before:]
    assert told["text"].startswith(f"Maëlle strikes {seen[0] if seen else 'something'}")
