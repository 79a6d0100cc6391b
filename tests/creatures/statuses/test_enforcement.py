"""What each of the seventeen statuses does in play."""

import pytest

from tests.combat.playing import (
    active,
    decides,
    hand,
    kinds,
    next_turn,
    prompts,
    sees,
    skirmish,
    statuses,
    texts,
    write,
)

# From the written rules, for Maëlle: dice for a melee attack (0: she may not), whether she may
# use a kit, cast a held spell and strike back, and her speed.
EFFECTS = {
    "burning": (2, True, True, True, 9),
    "poisoned": (2, True, True, True, 9),
    "dazed": (2, True, True, True, 9),
    "knocked_out": (0, False, False, False, 0),
    "immobilised": (2, True, True, True, 0),
    "paralysed": (0, False, False, False, 0),
    "charmed": (2, True, True, True, 9),
    "restrained": (0, False, False, False, 9),
    "muted": (2, True, False, True, 9),
    "blinded": (4, True, True, True, 9),
    "anosmic": (2, True, True, True, 9),
    "deafened": (2, True, True, True, 9),
    "distracted": (2, True, False, True, 9),
    "terrified": (2, True, True, True, 9),
    "prone": (3, True, True, True, 4.5),
    "panicked": (0, False, False, False, 9),
    "cowed": (0, True, True, False, 9),
}


def dice_for(person, action, **fields):
    """How many real dice it asks for; none if the rules refuse it."""
    answer = person.tries(action, faces="", **fields).json()
    assert "needs" in answer or "cannot do this" in answer["error"]
    return answer.get("needs", {"count": 0})["count"]


def test_the_gm_is_offered_exactly_these(table):
    offered = {key for key, _name in sees(table.gm, "rules")["status_choices"]}
    # The other two belong to the hazards and to the night, and are tested there.
    assert offered == {*EFFECTS, "airless", "separated"}


@pytest.mark.parametrize("status", EFFECTS)
def test_what_a_status_allows_and_how_it_explains_itself(table, status):
    kit = hand(table, "Maëlle", "Kit", "kit")
    spell = hand(table, "Maëlle", "Mend", "spell", dice="1d4", concentration=True)
    table.afflict("Maëlle", status)
    playing = sees(table.maelle, "playing")
    fumbled = [1, 1, 1] if status == "prone" else [1, 1]
    table.gm.does("attack", attacker=table.id("Prowler 1"), target=playing["id"], faces=fumbled)
    assert (
        dice_for(table.maelle, "attack", target=table.id("Prowler 2")),
        bool(dice_for(table.maelle, "use_item", item=kit)),
        bool(dice_for(table.maelle, "use_item", item=spell)),
        table.hp("Prowler 1") < 12,
        float(playing["speed_now"]),
    ) == EFFECTS[status]
    [shown] = playing["own_statuses"]
    assert shown["key"] == status
    assert shown["text"].endswith(".")


@pytest.mark.parametrize(
    ("status", "lost"), [("blinded", "sight"), ("anosmic", "smell"), ("deafened", "hearing")]
)
def test_a_lost_sense_hinders_only_what_needs_it(table, status, lost):
    table.afflict("Maëlle", status)
    for sense in ("", "sight", "smell", "hearing"):
        assert dice_for(table.maelle, "check", ability="wil", sense=sense) == (
            4 if sense == lost else 2
        )
    answer = table.maelle.does("check", ability="wil", sense=lost, faces=[9, 2, 8, 3])
    assert answer["entries"][0]["total"] == 2 + 3 + 1


def test_what_hunts_by_ear_is_blinded_by_deafness(table):
    table.gm.does("edit_sheet", creature=table.id("Prowler 1"), sense="hearing")
    fields = {"attacker": table.id("Prowler 1"), "target": table.id("Ilan")}
    table.afflict("Prowler 1", "blinded")
    assert dice_for(table.gm, "attack", **fields) == 2
    table.afflict("Prowler 1", "deafened")
    assert dice_for(table.gm, "attack", **fields) == 4


def test_dazed_counts_on_checks_and_not_on_healing(table):
    table.afflict("Maëlle", "dazed")
    assert table.maelle.does("check", ability="str", faces=[5, 5])["entries"][0]["total"] == 11
    write(table, "Maëlle", hp=1)
    table.maelle.does("use_item", item=hand(table, "Maëlle", "Kit", "kit"), faces=[4])
    assert table.hp("Maëlle") == 5
    table.plays_on("2d6")
    assert "Fumble" in texts(table.maelle.does("check", ability="str", faces=[1, 6, 6]))[0]


def test_terror_hinders_only_against_its_source(table):
    table.afflict("Maëlle", "terrified", source=table.id("Prowler 1"))
    assert dice_for(table.maelle, "attack", target=table.id("Prowler 1")) == 4
    assert dice_for(table.maelle, "attack", target=table.id("Prowler 2")) == 2
    assert sees(table.maelle, "playing")["own_statuses"][0]["details"] == "Source: Prowler 1"


def test_a_hidden_source_is_not_named(table):
    table.afflict("Maëlle", "terrified", source=table.id("Prowler 3"))
    assert "Source: Prowler 3" in table.gm.heard
    assert "Prowler 3" not in table.maelle.everything()


def test_degrees_take_more_away(table):
    held = table.afflict("Maëlle", "restrained", degree="held")
    assert sees(table.maelle, "playing")["speed_now"] == "0"
    table.gm.does("edit_status", affliction=held, degree="")
    assert sees(table.maelle, "playing")["speed_now"] == "9"
    assert "no such degree" in table.gm.is_refused("edit_status", affliction=held, degree="deep")


def test_the_muted_can_still_write(table):
    table.afflict("Maëlle", "muted")
    table.maelle.does("say", text="Behind you")
    assert "Behind you" in table.ilan.heard


@pytest.mark.parametrize("status", ["burning", "poisoned"])
def test_a_tick_comes_at_the_start_of_the_victims_turn_and_ignores_defence(table, status):
    skirmish(table)
    table.afflict("Prowler 1", status)
    next_turn(table)
    assert table.hp("Prowler 1") == 12
    next_turn(table)
    assert (active(table), table.hp("Prowler 1")) == ("Prowler 1", 11)
    next_turn(table, 3)
    assert table.hp("Prowler 1") == 10


def test_two_fires_burn_as_the_worse_and_poison_adds_to_it(table):
    skirmish(table)
    table.afflict("Ilan", "burning")
    worse = table.afflict("Ilan", "burning", amount=3, cause="Oil")
    table.afflict("Ilan", "poisoned")
    next_turn(table)
    assert table.hp("Ilan") == 15 - 3 - 1
    table.gm.does("lift_status", affliction=worse)
    assert table.maelle.heard == "Ilan is still Burning, with one cause fewer"
    next_turn(table, 3)
    assert table.hp("Ilan") == 11 - 1 - 1


def test_the_knocked_out_miss_one_turn_and_still_burn(table):
    skirmish(table)
    table.afflict("Ilan", "knocked_out")
    table.afflict("Ilan", "burning")
    assert "Ilan misses a turn: Knocked out" in texts(next_turn(table))
    assert (active(table), table.hp("Ilan"), statuses(table, "Ilan")) == (
        "Prowler 1",
        14,
        ["burning"],
    )
    next_turn(table, 2)
    assert active(table) == "Ilan"


def test_paralysis_costs_as_many_turns_as_it_lasts(table):
    skirmish(table)
    table.afflict("Ilan", "paralysed", turns=2)
    played = [next_turn(table) and active(table) for _turn in range(5)]
    assert played == ["Prowler 1", "Maëlle", "Prowler 1", "Maëlle", "Ilan"]


def test_paralysis_that_stops_the_breath_kills_by_the_gms_word(table):
    skirmish(table)
    write(table, "Ilan", constitution=-1)  # 30 seconds of breath, then one round: six rounds.
    table.afflict("Ilan", "paralysed", degree="breathless")
    next_turn(table, 2 * 6)
    assert (table.hp("Ilan"), prompts(table.gm)) == (15, [])
    next_turn(table)
    assert table.hp("Ilan") == 0
    decides(table, "waive")
    next_turn(table)
    kit = hand(table, "Maëlle", "Kit", "kit")
    assert "without air" in table.maelle.is_refused("use_item", item=kit, target=table.id("Ilan"))


def test_the_panicked_may_put_the_fire_out_or_flee(table):
    skirmish(table)
    fire = table.afflict("Ilan", "burning")
    table.afflict("Ilan", "burning", cause="Oil")
    table.afflict("Ilan", "panicked")
    assert table.ilan.is_refused("remedy_status", affliction=fire) == "It is not Ilan’s turn."
    next_turn(table)
    assert texts(table.ilan.does("remedy_status", affliction=fire)) == [
        "Ilan loses the status Burning"
    ]
    assert statuses(table, "Ilan") == ["panicked"]
    assert "fled" in kinds(table.ilan.does("leave_fight", creature=table.id("Ilan")))


def test_the_immobilised_cannot_flee(table):
    skirmish(table)
    table.afflict("Maëlle", "immobilised")
    assert "Immobilised" in table.maelle.is_refused("leave_fight", creature=table.id("Maëlle"))


def test_a_remedy_is_for_ones_own_status_and_needs_an_action(table):
    prone, dazed = table.afflict("Maëlle", "prone"), table.afflict("Maëlle", "dazed")
    bound = table.afflict("Maëlle", "restrained")
    assert "not yours" in table.ilan.is_refused("remedy_status", affliction=prone)
    assert "No action ends" in table.maelle.is_refused("remedy_status", affliction=dazed)
    assert "Restrained" in table.maelle.is_refused("remedy_status", affliction=prone)
    assert "may not" in table.maelle.is_refused("lift_status", affliction=bound)
    table.gm.does("lift_status", affliction=bound)
    table.maelle.does("remedy_status", affliction=prone)
    assert statuses(table, "Maëlle") == ["dazed"]


def test_a_controller_acts_for_the_charmed_while_it_lasts(table):
    skirmish(table)
    thrall = table.id("Prowler 1")
    fields = {"attacker": thrall, "target": table.id("Ilan"), "faces": [7, 6]}
    table.afflict("Prowler 1", "charmed", source=table.id("Maëlle"), turns=1)
    next_turn(table, 2)
    assert "not yours" in table.ilan.is_refused("attack", **fields)
    assert "not yours" in table.maelle.is_refused("edit_sheet", creature=thrall, name="Pet")
    assert "Charmed" in table.maelle.is_refused(
        "attack", attacker=thrall, target=table.id("Maëlle")
    )
    table.maelle.does("attack", **fields)
    assert table.hp("Ilan") == 10
    table.maelle.does("next_turn", moment=sees(table.maelle, "fight")["moment"])
    assert "not yours" in table.maelle.is_refused("attack", **fields)


def test_the_charmed_do_not_strike_back_at_their_master(table):
    table.afflict("Prowler 1", "charmed", source=table.id("Maëlle"))
    for person in (table.maelle, table.ilan):
        person.does("attack", target=table.id("Prowler 1"), faces=[1, 2])
    assert (table.hp("Maëlle"), table.hp("Ilan")) == (18, 15 - 8)


def test_an_order_is_read_by_the_controller_the_victim_and_the_gm(table):
    noe, order = table.joins("Noé"), {"creature": table.id("Ilan"), "text": "Open the hatch."}
    assert "not yours" in table.maelle.is_refused("give_order", **order)
    table.afflict("Ilan", "charmed", source=table.id("Maëlle"))
    table.maelle.does("give_order", **order)
    for person in (table.gm, table.maelle, table.ilan):
        assert person.heard == "A voice commands Ilan · Open the hatch."
    assert "hatch" not in noe.everything()


def test_the_immobilised_can_put_a_fire_out_and_cannot_stand_up(table):
    table.afflict("Maëlle", "immobilised")
    table.maelle.does("remedy_status", affliction=table.afflict("Maëlle", "burning"))
    prone = table.afflict("Maëlle", "prone")
    assert "Immobilised" in table.maelle.is_refused("remedy_status", affliction=prone)


def test_the_gm_is_warned_of_a_terror_that_has_no_source(table):
    terror = {"creature": table.id("Ilan"), "status": "terrified"}
    [warning] = table.gm.does("give_status", **terror)["warnings"]
    assert "has none" in warning
    assert table.gm.does("give_status", **terror, source=table.id("Prowler 1"))["warnings"] == []


@pytest.mark.sweep
@pytest.mark.parametrize(("core", "plain"), [("2d10", 2), ("2d6", 2), ("d20", 1)])
def test_statuses_add_their_dice_on_every_core(table, core, plain):
    def thrown(attacker, target):
        fields = {"attacker": table.id(attacker), "target": [table.id(target)]}
        table.gm.does("attack", **fields)
        entry = table.campaign.entries.filter(kind="attack").latest("seq")
        table.gm.does("undo", entry=entry.seq)
        facts = entry.facts_for(gm=True)
        return len(facts["dice"]) - plain, facts["edge"]

    table.plays_on(core)
    for status, own, against in [
        ("prone", (1, -1), (1, 1)),
        ("blinded", (2, -2), (0, 0)),
        ("terrified", (2, -2), (0, 0)),
        ("dazed", (1, -1) if core == "2d6" else (0, 0), (0, 0)),
    ]:
        given = table.afflict("Maëlle", status, source=table.id("Prowler 1"))
        assert (thrown("Maëlle", "Prowler 1"), thrown("Prowler 1", "Maëlle")) == (own, against)
        table.gm.does("lift_status", affliction=given)
