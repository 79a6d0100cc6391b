"""Spells from the sheet. Noé (INT 3, played by the GM until someone joins) holds a Lullaby."""

import pytest

from tests.combat.playing import answers, decides, hand, prompts, sees, statuses, texts


@pytest.fixture
def noe(table):
    table.gm.does("set_options", enemy_saves="asked")
    return table.joins("Noé")


def lull(table, noe, *saves):
    targets = [table.id(f"Prowler {n + 1}") for n in range(len(saves) or 1)]
    noe.does("use_item", item=table.id("Lullaby"), target=targets)
    for faces in saves:
        answers(table.gm, faces)


def test_an_attack_spell_is_a_ranged_attack_with_its_own_ability(table, noe):
    spark = hand(table, "Noé", "Spark", "attack_spell", damage_types={"flame": 1})
    table.afflict("Prowler 1", "prone")
    answer = noe.does("attack", weapon=spark, target=table.id("Prowler 1"), faces=[7, 6, 9, 1, 4])
    assert texts(answer)[0].startswith("Noé casts Spark on Prowler 1 · 8 damage · 13 + 3 INT − 2")
    assert (table.hp("Prowler 1"), statuses(table, "Prowler 1")) == (4, ["prone", "burning"])
    noe.does("edit_item", item=spark, ability="agi")
    answer = noe.does("attack", weapon=spark, target=table.id("Prowler 2"), faces=[7, 6, 5, 5])
    assert answer["entries"][0]["total"] == 13 + 1 - 2


def test_an_attack_spell_gives_its_status_only_on_a_hit(table, noe):
    web = hand(table, "Noé", "Web", "attack_spell", status="restrained", turns=2)
    noe.does("attack", weapon=web, target=table.id("Prowler 1"), faces=[4, 5])
    assert statuses(table, "Prowler 1") == []
    noe.does("attack", weapon=web, target=table.id("Prowler 1"), faces=[7, 6])
    assert "Restrained · 2 turns · Cause: Web · Source: Noé" in table.ilan.heard


def test_a_held_spell_lasts_on_those_who_fail_until_it_is_let_go(table, noe):
    lull(table, noe, [1, 2], [9, 9])
    assert (statuses(table, "Prowler 1"), statuses(table, "Prowler 2")) == (["cowed"], [])
    assert sees(noe, "playing")["holding"] == "Lullaby"
    assert "not yours" in table.ilan.is_refused("release_spell", creature=table.id("Noé"))
    assert texts(noe.does("release_spell", creature=table.id("Noé"))) == [
        "Noé no longer holds Lullaby",
        "Prowler 1 loses the status Cowed",
    ]
    assert "not holding" in noe.is_refused("release_spell", creature=table.id("Noé"))


def distract(table):
    return table.gm.does("give_status", creature=table.id("Noé"), status="distracted")


def fell(table):
    return table.gm.does("adjust_hp", creature=table.id("Noé"), amount=0, way="set")


def cast_another(table):
    return table.gm.does("use_item", item=hand(table, "Noé", "Glow", "spell", concentration=True))


def forget(table):
    return table.gm.does("edit_item", item=table.id("Lullaby"), archived=True)


def take_away(table):
    return table.gm.does("move_item", item=table.id("Lullaby"), to=table.id("Ilan"))


@pytest.mark.parametrize("cause", [distract, fell, cast_another, forget, take_away])
def test_what_ends_a_held_spell_and_its_undo(table, noe, cause):
    lull(table, noe, [1, 2])
    answer = cause(table)
    assert statuses(table, "Prowler 1") == []
    assert sees(noe, "playing")["holding"] != "Lullaby"
    table.gm.does("undo", entry=answer["seq"])
    assert (statuses(table, "Prowler 1"), sees(noe, "playing")["holding"]) == (["cowed"], "Lullaby")


def test_a_wound_or_a_spell_without_concentration_ends_nothing(table, noe):
    lull(table, noe, [1, 2])
    table.gm.does("adjust_hp", creature=table.id("Noé"), amount=11, way="lose")
    noe.does("use_item", item=hand(table, "Noé", "Mend", "spell", dice="1d4"), faces=[3])
    assert (table.hp("Noé"), statuses(table, "Prowler 1")) == (4, ["cowed"])


def test_a_spell_that_is_let_go_takes_back_the_save_that_it_asked_for(table, noe):
    lull(table, noe)
    assert len(prompts(table.gm)) == 1
    noe.does("release_spell", creature=table.id("Noé"))
    assert prompts(table.gm) == []


def test_a_held_charm_waits_for_the_gm_and_ends_with_its_caster(table):
    song = hand(table, "Prowler 1", "Song", "spell", status="charmed", concentration=True)
    table.gm.does("use_item", item=song, target=table.id("Ilan"))
    assert statuses(table, "Ilan") == []
    decides(table, "confirm")
    table.gm.does("use_item", item=hand(table, "Prowler 1", "Hiss", "spell"))
    assert statuses(table, "Ilan") == ["charmed"]
    table.maelle.does("attack", target=table.id("Prowler 1"), faces=[0, 0])
    assert statuses(table, "Ilan") == []


@pytest.mark.parametrize(
    ("status", "plain_spell_works"), [("muted", False), ("distracted", True), ("cowed", True)]
)
def test_what_stops_a_caster(table, noe, status, plain_spell_works):
    table.afflict("Noé", status)
    reason = f"Noé cannot do this: {status.capitalize()}."
    drain = hand(table, "Noé", "Drain", "attack_spell", concentration=True)
    target = table.id("Prowler 1")
    assert noe.is_refused("use_item", item=table.id("Lullaby"), target=target) == reason
    assert noe.is_refused("attack", weapon=drain, target=target) == reason
    glow = hand(table, "Noé", "Glow", "spell")
    assert (noe.tries("use_item", item=glow).status_code == 200) == plain_spell_works
    assert table.gm.does("use_item", item=table.id("Lullaby"), target=target)["warnings"] == [
        reason
    ]


def test_healing_does_not_make_a_hostile_spell_peaceful(table, noe):
    table.afflict("Noé", "cowed")
    balm = hand(table, "Noé", "Numbing balm", "spell", dice="1", status="paralysed")
    assert "Cowed" in noe.is_refused("use_item", item=balm, target=table.id("Prowler 1"))
