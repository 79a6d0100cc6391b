"""What cannot happen is said: an effect with nothing to act on, a roll by one who cannot act."""

import pytest

from campaign.models import Item
from tests.combat.playing import answers, decides, gear, hand, kinds, texts, write
from tests.world.camp.nights import CRABS, begin


def acid(table, attacker, target):
    flask = hand(table, attacker, "Flask", "melee", damage_types={"acid": 0})
    fields = {"attacker": table.id(attacker), "target": table.id(target)}
    return {"weapon": flask, "faces": [7, 6, 1, 1], **fields}


def test_the_gm_alone_learns_that_a_players_acid_found_no_armour(table):
    assert kinds(table.maelle.does("attack", **acid(table, "Maëlle", "Prowler 1"))) == ["attack"]
    assert table.gm.heard == "No effect on Prowler 1 · No armour or shield to destroy."


def test_the_gm_learns_that_the_crabs_found_nothing_to_damage_or_to_crush(table):
    Item.objects.filter(campaign=table.campaign).update(archived=True)
    begin(table, CRABS)
    for outcome, warning in (
        ("damaged_gear", "No effect on Maëlle. No weapon, armour or shield to damage."),
        ("crushed_supplies", "No effect. No food or water was there to lose."),
    ):
        answer = table.gm.does("apply_outcome", outcome=outcome, creatures=[table.id("Maëlle")])
        assert answer["warnings"] == [warning]
    assert table.maelle.finds("No effect") == []


def test_armour_with_no_bonus_is_not_said_to_lose_one(table):
    hand(table, "Ilan", "Rags", "armour")
    table.gm.does("attack", **acid(table, "Prowler 1", "Ilan"))
    answers(table.ilan, [1, 1, 1])
    softened = decides(table, "soften")
    assert softened["warnings"] == ["No effect on Ilan. That piece has no bonus left to lose."]
    assert gear(table, "Ilan")["Rags"].bonus == 0


@pytest.mark.parametrize(
    ("hp", "statuses", "reason"),
    [(0, True, "Already out of the fight."), (5, False, "Statuses are switched off")],
)
def test_a_spell_that_can_give_no_status(table, hp, statuses, reason):
    hex_ = hand(table, "Ilan", "Hex", "spell", status="dazed")
    write(table, "Prowler 1", hp=hp)
    table.gm.tries("set_options", statuses=statuses)
    table.ilan.does("use_item", item=hex_, target=table.id("Prowler 1"))
    assert reason in table.gm.heard


@pytest.mark.parametrize("state", [{"thirst": 2 * 86_400}, {"hp": 0}, "paralysed", "restrained"])
def test_one_who_cannot_act_makes_no_check_but_still_saves(table, state):
    if isinstance(state, str):
        table.afflict("Maëlle", state)
    else:
        write(table, "Maëlle", **state)
    maelle = table.id("Maëlle")
    reason = table.maelle.is_refused("check", ability="str")
    assert table.maelle.is_refused("check", skill=table.id("Survival")) == reason
    assert table.gm.does("check", creature=maelle, ability="str")["warnings"] == [reason]
    assert not table.gm.does("request_roll", creatures=[maelle], test="con", save=True)["warnings"]
    prompt = table.maelle.section("prompts")[0]["id"]
    assert "rolls a save" in texts(table.maelle.does("answer_prompt", prompt=prompt))[0]
