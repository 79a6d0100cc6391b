"""What the readers make of a block's words."""

import json

import pytest

from rules.stat_blocks.documents import block_in
from rules.stat_blocks.printed import Damage, Effect, Term
from rules.stat_blocks.reading import read_blocks
from tests.rules.stat_blocks import blocks

BITE = "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 6 (1d8 + 2) piercing damage"
MORSURE = "Morsure. Corps à corps : +4, allonge 1,50 m. Touché : 6 (1d8 + 2) dégâts perforants"
POISON, FIRE = Term("poison", "poison"), Term("flame", "fire")


def hound(*lines, figures=""):
    opening = f"Hound\nMedium beast, unaligned\nAC 13\nHP 19\n{figures}\nActions\n"
    [block] = read_blocks(opening + "\n".join(lines))
    return block


RIDERS = {
    f"{BITE}, and the target must make a DC 11 Constitution saving throw, taking 7 (2d6) poison "
    "damage on a failed save, or half as much damage on a successful one. If it drops to 0, it is "
    "paralyzed.": Effect("con", 11, (Damage("2d6", POISON),), half=True),
    f"{BITE}. If the target is a creature, it must succeed on a DC 12 Strength saving throw or be "
    "knocked prone.": Effect("str", 12, condition=Term("prone", "prone")),
    f"{BITE}, and the target has the Poisoned condition until the start of the hound's next "
    "turn.": Effect(condition=Term("poisoned", "poisoned"), until="source_start"),
    f"{MORSURE}. La cible doit réussir un jet de sauvegarde de Constitution (DD 10) sous peine "
    "d’être paralysée pendant 1 minute. Elle peut le retenter à la fin de chacun de ses "
    "tours.": Effect(
        "con", 10, condition=Term("paralysed", "paralysée"), turns=10, repeats_save=True
    ),
    f"{BITE}. If the hound moved 20 feet, the target has the Prone condition.": None,
    f"{BITE}. A creature that it kills is paralyzed with fear.": None,
}


def test_a_rider_is_played_only_where_it_always_follows_a_hit():
    assert {text: hound(text).attacks[0].rider for text in RIDERS} == RIDERS
    assert all(hound(text).attacks[0].damage[0].formula == "1d8+2" for text in RIDERS)


def test_further_damage_counts_unless_it_has_a_condition():
    endings = {
        " plus 3 (1d6) fire damage.": ["1d8+2", "1d6"],
        ", or 7 (1d10 + 2) piercing damage if used with two hands, plus 1 fire damage.": [
            "1d8+2",
            "1",
        ],
        " plus 2 (1d4) piercing damage if the roll had Advantage.": ["1d8+2"],
    }
    read = {it: [each.formula for each in hound(BITE + it).attacks[0].damage] for it in endings}
    assert read == endings


@pytest.mark.parametrize(
    ("text", "total", "counts"),
    [
        ("It makes three attacks: one with its bite and two with its claws.", 3, [1, 2]),
        ("It can howl. It then makes one Bite attack and two Claw attacks.", 3, [1, 2]),
        ("It makes two attacks, one with its bite and one with its claws.", 2, [1, 1]),
        ("It makes two melee attacks or three ranged attacks.", 2, [0, 0]),
        ("It makes two attacks, only one of which can be a bite attack.", 2, [0, 0]),
        ("Il effectue une attaque de bite et deux attaques de claw.", 3, [1, 2]),
        ("It makes as many attacks as it has heads.", 1, [0, 0]),
    ],
)
def test_multiattack(text, total, counts):
    block = hound(f"Multiattack. {text}", f"{BITE}.", BITE.replace("Bite", "Claw") + ".")
    assert (block.attacks_per_turn, [it.per_turn for it in block.attacks]) == (total, counts)
    assert block.unplayed == (["Multiattack"] if total == 1 else [])


def test_two_breaths_share_one_recharge_and_a_web_is_no_creature():
    block = hound(
        "Breath Weapons (Recharge 5–6). It uses one of the following.",
        "Fire Breath. It exhales a 15-foot cone. Each creature there must make a DC 13 Dexterity",
        "saving throw, taking 14 (4d6) fire damage on a failed save, or half as much.",
        "Sticky Breath. Strength Saving Throw: DC 12, each creature in a 30-foot-long, 5-foot-wide",
        "Line. Failure: The target has the Restrained condition until the web burns (AC 10; HP 5).",
    )
    fire, sticky = block.powers
    assert fire.effect == Effect(
        "agi", 13, (Damage("4d6", FIRE),), True, area="cone", area_size=4.5
    )
    assert (sticky.effect.area, sticky.effect.area_size, sticky.effect.save) == ("line", 9, "str")
    assert [(it.name, it.recharge) for it in block.uses] == [("Breath Weapons", 5)]
    assert fire.cost == sticky.cost == "Breath Weapons"


def test_defences_that_hold_only_sometimes_stay_as_text():
    block = hound(
        figures="Saving Throws Con +4,\nWis -1\nSkills Sleight of Hand +3\nDamage Resistances "
        "cold; piercing and slashing from nonmagical attacks\nImmunities Poison; Frightened\n"
        "Vulnérabilités aux dégâts feu\nSenses Blindsight 10 ft., Darkvision 60 ft."
    )
    lists = (
        block.resistances,
        block.immune_to_types,
        block.immune_to_conditions,
        block.vulnerabilities,
    )
    assert [[it.key for it in each] for each in lists] == [
        ["frost"],
        ["poison"],
        ["terrified"],
        ["flame"],
    ]
    assert block.unplayed == ["piercing and slashing from nonmagical attacks"]
    assert (block.saves, block.darkvision, block.blindsight) == ({"con": 4, "wil": -1}, 18, True)
    assert [(it.name, it.total) for it in block.skills] == [("Sleight of Hand", 3)]


def test_a_figure_that_depends_on_something_is_missing():
    [block] = read_blocks("Spirit\nAC 11 + the spell's level\nHP 40 + 10 per level\nSpeed 30 ft.")
    assert block.missing[:2] == ["hp", "armour_class"]
    [block] = read_blocks("Imp\nAC 12\nHP 9\nSTR DEX CON INT WIS CHA\n8 14 10 11 12")
    assert block.scores == {}


def test_a_foundry_breath_is_read_from_its_activity():
    part = {"number": 4, "denomination": 6, "types": ["fire"]}
    activity = {
        "type": "save",
        "activation": {"type": "action"},
        "target": {"template": {"type": "cone", "size": "15"}},
        "damage": {"parts": [part], "onSave": "half"},
        "save": {"ability": ["dex"], "dc": {"calculation": "con"}},
    }
    uses = {"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]}
    block = block_in(
        json.loads(blocks.actor(("Belch", "feat", {"activities": {"a": activity}, "uses": uses})))
    )
    # 8, a proficiency of 2, and a Constitution of 14.
    assert block.powers[0].effect == Effect(
        "agi", 12, (Damage("4d6", FIRE),), True, area="cone", area_size=4.5
    )
    assert (block.uses[0].recharge, block.armour_class) == (5, 11)


@pytest.mark.parametrize(
    ("yaml", "cause"),
    [("a: &a [1]\nb: *a", "alias"), ("a: " + "[" * 500, "deep"), ("a: b: c", "valid")],
)
def test_yaml_that_is_not_followed_says_why(yaml, cause):
    [block] = read_blocks(f"```statblock\nname: Hound\n{yaml}\n```")
    assert (block.name, cause in block.mistake) == ("Hound", True)


def test_a_name_may_take_two_lines_above_a_type_that_we_do_not_know():
    [block] = read_blocks("Engines\nHound of\nBrass\nMedium droid, unaligned\nAC 13\nHP 19")
    assert (block.name, block.description) == ("Hound of Brass", "Medium droid, unaligned")
