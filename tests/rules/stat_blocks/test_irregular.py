"""Blocks as people save them: scanned, wrapped, summed up, or not quite YAML."""

import pytest

from rules.stat_blocks.reading import read_blocks
from rules.stat_blocks.spec import Writer
from tests.rules.stat_blocks.test_reading import BITE, hound

SCORES = "STR 14 DEX 12 CON 14 INT 3 WIS 12 CHA 6"
FACTS = f"|Stat|Value|\n|-|-|\n|Size|Medium|\n|Alignment|Evil|\n|AC|13|\n|HP|19|\n\n{SCORES}\n"


@pytest.mark.parametrize(
    ("roll", "damage"), [("+4", "7 (ld1O + 2)"), ("14 (1d20+4)", "7 (1d10 + 2)")]
)
def test_scanned_dice_and_a_rolled_bonus(roll, damage):
    [bite] = hound(f"Bite. Melee Weapon Attack: {roll} to hit. Hit: {damage} fire damage.").attacks
    assert (bite.to_hit, bite.damage[0].formula) == (4, "1d10+2")


def test_damage_that_cannot_be_read_is_named():
    block = hound(
        "Bite. Melee Attack Roll: +4. Hit: 1d8 + its level fire damage.",
        "Net. Ranged Attack Roll: +4. Hit: The target is restrained.",
    )
    assert block.unplayed == ["Bite"]


def test_what_a_failed_save_deals_is_not_dealt_by_the_hit():
    save = "must succeed on a DC 12 Dexterity saving throw or take 3 (1d6) fire damage"
    block = hound(f"{BITE}, and the target {save} and 2 (1d4) cold damage.")
    [bite] = Writer(lambda _kind, term: term.key).creature(block)["gear"]
    assert (bite["dice"], bite["harm"], "extra_dice" in bite) == ("1d8+2", "1d6+1d4", False)


def test_figures_that_follow_a_wrapped_list_are_cut_from_it():
    block = hound(
        figures="Immunités poison ; Charmé,\nEntravé Sens Vision dans le noir 18 m ;\n"
        "Perception passive 10 Langues aucune FP 2 (450 PX ; BM +2)"
    )
    assert [it.key for it in block.immune_to_conditions] == ["charmed", "restrained"]
    assert (block.darkvision, block.challenge, block.experience) == (18, "2", 450)


def test_a_table_of_facts_gives_no_name_and_no_second_creature():
    whole = f"\nMedium beast, unaligned\nAC 13\nHP 19\n{SCORES}\n\nActions\n{BITE}."
    [block] = read_blocks(f"# Hound\n\n{FACTS}{whole}")
    assert (block.name, block.hp, len(block.attacks)) == ("Hound", 19, 1)


def test_a_name_may_be_in_italics():
    text = "*Rat*\n2 HP, 4 STR, 12 DEX, 3 WIL, bite (d4)\n\n*Owl*\n3 HP, 4 STR, 14 DEX, 9 WIL"
    assert [(it.name, it.hp) for it in read_blocks(text)] == [("Rat", 2), ("Owl", 3)]


@pytest.mark.parametrize("language", ["statblock", "monstre"])
def test_fields_in_any_fence_and_bare_links(language):
    [block] = read_blocks(
        f"```{language}\nname: Hound\nca: 13\npv: 19\n"
        "condition_immunities: [[Prone]], [[Charmed]]\n"
        f'actions:\n  - name: Bite\n    description: "{BITE[6:]}."\n```'
    )
    assert [it.key for it in block.immune_to_conditions] == ["prone", "charmed"]
    assert (block.name, block.hp, block.attacks[0].to_hit) == ("Hound", 19, 4)


def test_a_block_with_one_figure_names_all_the_others():
    [block] = read_blocks(f"Hound\nMedium beast, unaligned\nArmor Class 13\nActions\n{BITE}.")
    assert block.missing == ["hp", "speed", "str", "agi", "con", "int", "wil", "cha"]
