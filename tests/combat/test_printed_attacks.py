"""A stat block's figures come out as printed. Brune has +5 and 1d8+3, all told."""

import pytest

from campaign.creatures.sheets.totals import armour_class, own_defence_for
from campaign.models import Creature
from rules.packs.sheets import ResourceSpec
from tests.cast import soup
from tests.combat.goblins import heroes, printed, spec
from tests.combat.playing import texts

pytestmark = pytest.mark.django_db
BITE = printed("Bite", 7, "2d10+4", of="piercing", extra_dice="1d6", extra_type="flame")
DRAKE = spec("Drake", BITE, scores={"str": 19})
OOZE = spec("Ooze", hp=50, armour_class=7, scores={"agi": 10})


def bites(table, faces, by="Drake", weapon="Bite"):
    fields = {"attacker": table.id(by), "weapon": table.id(weapon), "target": table.id("Brune")}
    return texts(table.gm.does("attack", faces=faces, **fields))[0]


def swings(table, target, faces):
    fields = {"weapon": table.id("Sword"), "target": table.id(target), "faces": faces}
    return texts(table.brune.does("attack", **fields))[0]


def test_an_armour_class_under_ten_is_the_number_to_reach_and_no_weakness_on_other_cores():
    table = heroes()
    ooze = table.has(OOZE)
    assert "2 + 5 = 7 against AC 7" in swings(table, "Ooze", [2, 4])
    assert table.hp("Ooze") == 50 - 7
    table.plays_on("2d6")
    swings(table, "Ooze", [2, 2, 2, 4])  # The 2 of +5 that STR does not give is one more die.
    assert table.hp("Ooze") == 43 - 7
    table.gm.does("change_core", core="2d10")
    swings(table, "Ooze", [4, 3])
    assert table.hp("Ooze") == 36 - (7 + 5 - 10)
    table.plays_on("d20")
    with table.reading():
        creature = Creature.find(ooze)
        assert (armour_class(creature), own_defence_for(creature, 12)) == (7, 2)


def test_a_flat_damage_is_the_same_on_a_critical_and_no_damage_goes_below_zero():
    table = heroes()
    table.has(spec("Rat", printed("Teeth", 0, "1"), printed("Tail", 0, "1d4-3"), scores={"str": 2}))
    assert "20 + 0 = 20 against AC 16" in bites(table, [20], "Rat", "Teeth")
    bites(table, [16, 1], "Rat", "Tail")
    assert table.hp("Brune") == 29


@pytest.mark.parametrize(
    ("sheet", "faces", "lost", "working"),
    [
        ({}, [9, 3, 4, 5], 11 + 5, "2d10+4 (3, 4) = 11 (piercing) · Plus 1d6 (5) = 5 (fire)"),
        ({}, [20, 3, 4, 1, 1, 5, 2], 13 + 7, "Plus 1d6 (5) + 2 for the critical = 7"),
        ({"resistances": ["piercing"]}, [9, 3, 4, 5], 5 + 5, "halved by resistance = 5"),
        ({"vulnerabilities": ["flame"]}, [9, 3, 4, 5], 11 + 10, "doubled by vulnerability = 10"),
        ({"immunities": ["type-piercing"]}, [9, 5], 5, "Immune: Piercing"),
    ],
)
def test_each_damage_of_a_hit_is_felt_by_its_own_type(sheet, faces, lost, working):
    table = heroes()
    table.has(DRAKE)
    Creature.objects.filter(name="Brune").update(**sheet or {"hp": 30})
    assert working.lower() in bites(table, faces).lower()
    assert table.hp("Brune") == 30 - lost


def test_a_foe_s_resistance_is_in_the_gm_s_working_alone():
    table = heroes()
    table.has(OOZE, resistances=["slashing"])
    assert "7 damage" in swings(table, "Ooze", [10, 4])
    assert "resistance" not in table.brune.heard
    assert "3 damage" in table.gm.heard
    assert "halved by resistance = 3" in table.gm.heard
    assert table.hp("Ooze") == 47


def test_on_2d10_the_margin_and_the_further_dice_are_doubled_before_a_resistance():
    table = heroes()
    table.has(DRAKE)
    table.gm.does("change_core", core="2d10")
    Creature.objects.filter(name="Brune").update(resistances=["flame"])
    bites(table, [6, 6, 3])  # Her AC 16 is RES 3, and 12 + 7 − 3 is 6 above 10.
    assert table.hp("Brune") == 30 - 6 * 2 - 3 * 2 // 2


def test_an_attack_spell_spends_its_cost_even_on_a_miss_and_a_foe_s_is_secret():
    table = heroes()
    bolt = printed("Bolt", 5, "4d6", "attack_spell", "lightning", cost="Charge")
    caster = spec("Caster", bolt, resources=(ResourceSpec(name="Charge", most=1),))
    table.has(caster)
    assert "Charge: 0 of 1 left" in bites(table, [2], "Caster", "Bolt")
    assert "Charge" not in table.odon.heard
    player = table.seats("Ysolde", caster)
    fields = {"weapon": str(table.creature("Ysolde").gear[0].pk), "target": table.id("Caster")}
    player.does("attack", faces=[2], **fields)
    assert "Charge" in player.is_refused("attack", **fields)


def test_a_higher_slot_is_offered_and_adds_its_dice():
    table = heroes()
    bolt = printed("Bolt", 5, "1d6", "attack_spell", "lightning", cost="Level 1", more_dice="1d6")
    slots = (ResourceSpec(name="Level 1"), ResourceSpec(name="Level 2"))
    player = table.seats("Ysolde", spec("Mage", bolt, resources=slots))
    fields = {"weapon": table.id("Bolt"), "target": table.has(OOZE)}
    player.does("attack", faces=[10, 3], **fields)
    chosen = soup(player.get("part/attack", slot="Level 1")).select_one("[name=slot][checked]")
    player.does("attack", faces=[10, 3, 4], slot=chosen["value"], **fields)
    assert "Level 2: 0 of 1 left" in player.heard
    assert table.hp("Ooze") == 50 - 3 - 7
