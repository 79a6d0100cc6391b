"""Effects with a save, from the cast to its corrections. The figures are those of scene.py."""

import pytest

from campaign.creatures.effects.expecting import expected
from campaign.models import Creature, Item
from rules.effects import place_in_series, shared_out, with_more_dice
from rules.resistance import after_tolerance, tolerance
from tests.cast import soup
from tests.combat.playing import answers, decides, hand, prompts, sees, statuses, texts, write
from tests.creatures.effects.scene import burns, hps, ids, slots_left

FOES = ("Goblin", "Imp", "Mummy")


@pytest.mark.parametrize(
    ("types", "taken"),
    [(["frost"], 3), (["flame"], 14), (["acid"], 6), (["poison"], 0), (["frost", "force"], 7)],
)
def test_resistance_halves_down_then_vulnerability_doubles(types, taken):
    sheet = {"immune": ["poison"], "resistant": ["frost", "acid"], "vulnerable": ["flame", "acid"]}
    assert after_tolerance(7, tolerance(types, **sheet)) == taken


def test_the_arithmetic_of_halves_and_slots():
    assert sum(shared_out([5, 3], "half")) == 4
    assert with_more_dice("3d6+1", "1d6", 2) == "5d6+1"
    assert with_more_dice("3d4+3", "1d4+1", 1) == "3d4+3 + 1d4+1"
    assert place_in_series("1st level")[0] == place_in_series("2nd level")[0]


def test_damage_is_rolled_once_and_each_takes_its_share(table):
    # 11 damage. The Goblin fails on 12, the Imp and the Mummy save on 13.
    answer = burns(table, table.gm, *FOES, faces=[4, 4, 3, 12, 13, 13])
    assert hps(table, *FOES) == [12 - 11, 12 - 2, 12 - 10]
    assert texts(answer)[0] == (
        "Ysolde casts Burning hands · 11 damage · 3d6 fire · DEX DC 13, half · Level 1: 1 of 2 left"
    )
    assert "11 fire, half, resistance → 2 damage · Imp: 12 → 10 HP" in texts(answer)[2]
    heard = str(table.odon.journal()[-4:])
    assert "11 fire, half · Imp: hurt" in heard
    assert not any(word in heard for word in ("resistance", "vulnerability", "→"))


def test_saves_come_late_and_in_any_order_and_the_gm_may_roll_one(table):
    table.gm.does("set_options", enemy_saves="asked")
    write(table, "Odon", temp_hp=2)
    burns(table, table.ysolde, "Odon", "Goblin", "Imp", faces=[6, 6, 1])
    assert prompts(table.odon)[0]["stakes"] == (
        "Burning hands. On a failure: 13 damage (fire). Half on a save"
    )
    assert (prompts(table.odon)[0]["odds"], prompts(table.ysolde)) == ("50%", [])
    waiting = {each["creature"]["name"]: each["id"] for each in prompts(table.gm)}
    table.gm.does("answer_prompt", prompt=waiting["Imp"], faces=[2])
    answers(table.odon, [11])
    table.gm.does("answer_prompt", prompt=waiting["Goblin"], faces=[2])
    assert hps(table, "Odon", "Goblin", "Imp") == [24 + 2 - 6, 0, 12 - 6]


def test_a_slot_is_spent_and_a_higher_one_only_when_asked(table):
    write(table, "Imp", hp=99, hp_max=99, resistances=[], immunities=["type-flame"])
    for _cast in range(2):
        burns(table, table.ysolde, "Imp")
    cast = {"item": table.id("Burning hands"), "target": table.id("Imp")}
    assert "enough left: Level 1" in table.ysolde.is_refused("use_item", **cast)
    assert "cannot pay" in table.ysolde.is_refused("use_item", **cast, slot="Luck")
    answer = table.ysolde.does("use_item", **cast, slot="Niveau 2", faces=[1, 2, 3, 4])
    assert ("10 damage · 4d6" in texts(answer)[0], slots_left(table)) == (True, [0, 0])
    assert "enough left" in table.gm.does("use_item", **cast)["warnings"][0]
    assert table.hp("Imp") == 99


def test_a_spell_above_every_slot_is_not_free(table):
    storm = hand(table, "Ysolde", "Storm", "spell", cost="Niveau 3")
    assert "no slot as high" in table.ysolde.is_refused("use_item", item=storm)


def test_each_part_of_a_cast_can_be_corrected(table):
    entries = burns(table, table.gm, "Odon", "Goblin", "Imp", faces=[2, 2, 2, 12, 5])["entries"]
    answers(table.odon, [10])  # 12 in all.
    cast, imp = entries[0]["seq"], entries[2]["seq"]

    def corrects(entry, **fields):
        table.gm.does("correct", entry=entry, **fields)
        return hps(table, "Odon", *FOES)

    def latest(words):
        standing = (each for each in reversed(table.gm.journal()) if not each["undone"])
        return next(each["seq"] for each in standing if each["text"].startswith(words))

    assert corrects(imp, bonus=8) == [24 - 6, 12 - 6, 12 - 1, 12]
    assert corrects(cast, difficulty=12) == [24 - 3, 12 - 3, 12 - 1, 12]
    assert corrects(latest("Ysolde casts"), dice=[6, 2, 2]) == [24 - 5, 12 - 5, 12 - 2, 12]
    assert corrects(latest("Goblin rolls"), dice=[1]) == [24 - 5, 12 - 10, 12 - 2, 12]
    # The Imp keeps its corrected save, though it now comes first.
    assert corrects(latest("Ysolde casts"), target=ids(table, "Imp")) == [24, 12, 12 - 2, 12]
    assert slots_left(table) == [1, 1]


def test_healing_and_temporary_hp_reach_several(table):
    terms = {"dice": "1d4", "adds_ability": True, "ability": "int", "temp_hp": "1d6", "targets": 2}
    mend = hand(table, "Ysolde", "Mend", "spell", **terms)
    write(table, "Ysolde", hp=1, temp_hp=5)
    write(table, "Odon", hp=0)
    three = ids(table, "Ysolde", "Odon", "Goblin")
    assert "2 targets at most" in table.ysolde.is_refused("use_item", item=mend, target=three)
    table.ysolde.does("use_item", item=mend, target=three[:2], faces=[2, 4])
    healed = [table.creature(name) for name in ("Ysolde", "Odon")]
    assert [(each.hp, each.temp_hp) for each in healed] == [(1 + 5, 5), (5, 4)]


def test_a_dropped_spell_takes_back_its_status_but_not_its_damage(table):
    terms = {"harm": "4", "saving": "con", "status": "restrained", "concentration": True}
    thorns = hand(table, "Goblin", "Thorns", "spell", **terms)
    table.gm.does("use_item", item=thorns, target=table.id("Odon"))
    table.gm.does("release_spell", creature=table.id("Goblin"))
    answers(table.odon, [1])
    assert (table.hp("Odon"), statuses(table, "Odon")) == (24 - 4, [])


def test_a_hit_then_a_save_against_poison_and_a_status(table):
    rider = {"harm": "2d8", "harm_type": "poison", "saving": "con", "difficulty": 11, "half": True}
    printed = {"to_hit": 5, "whole_damage": True, "dice": "3", "status": "poisoned"}
    bite = {"weapon": hand(table, "Goblin", "Bite", "melee", **rider, **printed)}
    bite |= {"attacker": table.id("Goblin"), "target": table.id("Odon")}
    table.gm.does("attack", **bite, faces=[6])  # 11 against an armour class of 12.
    assert prompts(table.odon) == []
    table.gm.does("attack", **bite, faces=[7, 4, 5])
    answers(table.odon, [11])
    assert (table.hp("Odon"), statuses(table, "Odon")) == (24 - 3 - 4, [])
    table.gm.does("attack", **bite, faces=[7, 1, 1])
    assert "2d8 (1, 1) = 2 poison" in texts(answers(table.odon, [10]))[0]
    assert (table.hp("Odon"), statuses(table, "Odon")) == (17 - 3 - 2, ["poisoned"])


def test_the_gm_makes_one_up_and_players_learn_nothing_of_the_hidden(table):
    gas = {"name": "Gas", "harm": "1d6", "saving": "con", "difficulty": 15, "status": "blinded"}
    assert "Choose a target" in table.gm.is_refused("make_effect", **gas)
    assert "some damage" in table.gm.is_refused("make_effect", target=table.id("Odon"))
    table.gm.does("make_effect", **gas, target=ids(table, "Goblin", "Shade"), faces=[5, 15, 14])
    assert (hps(table, "Goblin", "Shade"), statuses(table, "Shade")) == ([12, 7], ["blinded"])
    assert "Shade" not in table.odon.get() + str(table.odon.journal())


def test_a_difficulty_is_fitted_to_another_core(table):
    table.plays_on("2d10")
    [row] = sees(table.ysolde, "playing")["gear"]
    # 13 on a d20 is a chance of 40%. On 2d10, 13 is 36% and 12 is 45%.
    assert row["terms"] == "3d6 · DEX DC 13, half · level 1"
    table.plays_on("2d6")
    assert "DC" not in sees(table.ysolde, "playing")["gear"][0]["terms"]


def test_what_to_expect_of_it(table):
    spark = hand(table, "Ysolde", "Spark", "spell", harm="1d4", harm_type="flame", half=True)
    Item.objects.filter(pk=spark).update(saving="agi", difficulty=11, status="prone")
    write(table, "Mummy", hp=5)
    with table.reading():
        ysolde, imp, mummy = map(Creature.find, ids(table, "Ysolde", "Imp", "Mummy"))
        on_imp, on_mummy = expected(ysolde, Item.find(spark), [imp, mummy])
    # One save in two. The Imp takes 0 1 1 2, or 0 0 0 1. The Mummy loses 2 4 5 5, or 0 2 2 4.
    assert (on_imp.damage, on_imp.falls, on_imp.status) == (5 / 8, 0, 1 / 2)
    assert (on_mummy.damage, on_mummy.falls) == (24 / 8, 2 / 8)


def test_the_dialog_and_the_form_show_only_what_is_of_use(table):
    hands = table.id("Burning hands")
    dialog = soup(table.ysolde.get("part/casting", item=hands))
    assert [each["value"] for each in dialog.select("[name=slot]")] == ["Level 1", "Level 2"]
    assert "Shade" not in dialog.text
    assert "12/12" not in dialog.text
    assert not soup(table.odon.get("part/casting", item=hands)).form

    def fields(item):
        form = soup(table.ysolde.get("part/item", id=item)).select_one("[data-autosave]")
        return {each["name"] for each in form.select(".fields [name]")}

    assert fields(hand(table, "Ysolde", "Rope", "other")) == {
        *("name", "kind", "quantity", "text", "fire_rounds")
    }
    glow = hand(table, "Ysolde", "Glow", "spell")
    assert fields(hands) - fields(glow) == {
        *("harm_type", "own_difficulty", "half", "ability", "area_size", "cost_amount", "more_dice")
    }
    table.ysolde.does("edit_item", item=glow, saving="wil", area="circle", range="4,5", targets="")
    vial = hand(table, "Ysolde", "Vial", "consumable", status="dazed", saving="con")
    assert "Only the GM" in table.ysolde.is_refused("edit_item", item=vial, saving="")


def test_one_whom_an_effect_raises_still_saves_against_its_status(table):
    brew = hand(table, "Odon", "Brew", "consumable", dice="3", status="dazed", saving="con")
    write(table, "Goblin", hp=0)
    table.gm.does("use_item", item=brew, target=ids(table, "Goblin"), faces=[10])
    assert (table.hp("Goblin"), statuses(table, "Goblin")) == (3, [])


def test_a_softened_loss_damages_one_of_a_stack_and_its_printed_total(table):
    darts = hand(table, "Odon", "Dart", "ranged", quantity=3, to_hit=5)
    table.gm.does("edit_item", item=darts, fire_rounds=1)
    table.gm.does("skip_time", amount=1, unit="minute")
    decides(table, "soften")
    assert [(it.quantity, it.to_hit) for it in table.creature("Odon").gear] == [(1, 4), (2, 5)]
