"""Each kind of button, tapped as the column draws it. Sacha and Noé have no player."""

import pytest

from campaign.models import Creature, Item, Skill
from rules.cores import core_of
from rules.difficulty import fitted
from rules.options import Options
from tests.combat.playing import answers, kinds, prompts, texts, write
from tests.story.playing.column import Column, button_in, words_of

INN = """## The inn

A DC 15 Insight or Perception check shows that she is afraid.

> *She wipes the same cup again.*

The roof falls: DC 13 Dexterity saving throw or take 7 (2d6) poison damage, half on a success.
"""


@pytest.fixture
def two(table):
    """Only Maëlle and Ilan are here, with WIL 0."""
    for name in ("Sacha", "Noé"):
        write(table, name, absent=True)
    Creature.objects.update(willpower=0)
    Skill.objects.exclude(name="Survival").update(archived=True)
    return table


def learns(table, name, skill, ability, bonus):
    table.gm.does("add_skill", creature=table.id(name), name=skill, ability=ability, bonus=bonus)


def odds_on(card):
    return [words_of(each).split()[-1] for each in card.select(".whos")[0].select(".chance")]


# On a d20, DC 10 passes 55% of the time, DC 12 45%, DC 15 30% and DC 20 5%. On 2d10, 11 is reached
# 55% of the time, 12 45%, 14 28% and 18 6%. On 2d6 at 2, the odds by edge are 11, 26, 56, 70, 80%.
@pytest.mark.parametrize(
    ("core", "expected"),
    [
        ("d20", {5: (5, 0), 15: (15, 0), 25: (25, 0)}),
        ("2d10", {10: (11, 0), 12: (12, 0), 15: (14, 0), 20: (18, 0), 25: (23, 0)}),
        ("2d6", {5: (None, 2), 7: (None, 1), 12: (None, 0), 15: (None, -1), 20: (None, -2)}),
    ],
)
def test_a_difficulty_keeps_its_odds_on_every_core(core, expected):
    assert {dc: fitted(core_of(Options(core=core)), dc) for dc in expected} == expected


def test_each_rolls_their_best_skill_in_any_language_and_a_clue_goes_to_those_who_passed(two):
    learns(two, "Maëlle", "Perspicacité", "wil", 3)
    column = Column(two, INN)
    assert column.chips[0] == "DC 15 Insight or Perception check → 14"
    # 2d10 reaches 11 in 55 cases of 100, and 14 in 28.
    assert odds_on(column.card("Insight")) == ["55%", "28%"]
    assert odds_on(column.card("Insight", difficulty=11))[1] == "55%"
    assert texts(column.presses("Insight")) == [
        "The GM calls on Maëlle, Ilan. Check: Insight / Perception"
    ]
    assert "11 + 0 WIL + 3 Perspicacité = 14 against 14" in texts(answers(two.maelle, [5, 6]))[0]
    assert column.chips[0].endswith("1 of 2")
    assert "Ilan tests Insight · Failure" in texts(answers(two.ilan, [5, 6]))[0]

    column.taps(button_in(column.passage("cup"), "To Maëlle"))
    assert "same cup" in two.maelle.heard
    assert "same cup" not in two.ilan.everything()
    assert words_of(column.passage("cup").select_one(".was-shown")) == "Shown to Maëlle"
    assert not column.page.select(".offers")


def test_an_outcome_follows_a_correction_and_an_undo(two):
    column = Column(two, INN)
    asked = column.presses("Insight")
    failed = answers(two.ilan, [6, 6])
    assert column.chips[0].endswith("0 of 2")
    two.gm.does("correct", entry=failed["seq"], bonus=2)
    assert column.chips[0].endswith("1 of 2")
    assert button_in(column.passage("cup"), "To Ilan")
    two.gm.does("undo", entry=asked["seq"])
    assert column.chips[0].endswith("→ 14")
    assert "done" not in column.chip("Insight")["class"]


def test_a_double_tap_plays_once_and_a_used_button_can_be_used_again(two):
    column = Column(two, INN)
    action, fields = column.would_send("Insight", "Ask only Ilan")
    two.gm.does(action, **fields)
    assert "already done" in two.gm.is_refused(action, **fields)
    assert (len(prompts(two.ilan)), prompts(two.maelle)) == (1, [])
    column.presses("Insight")  # Of whoever has not been asked.
    assert (len(prompts(two.ilan)), len(prompts(two.maelle))) == (1, 1)
    action, fields = column.would_show("cup")
    two.gm.does(action, **fields)
    assert "already revealed" in two.gm.is_refused(action, **fields)


def test_a_roll_in_secret_leaves_no_trace_on_a_phone(two):
    column, cursor = Column(two, INN), two.ilan.cursor()
    column.presses("Insight", secrecy="unasked", faces=[10, 10, 1, 1])
    assert column.chips[0].endswith("1 of 2")
    assert two.ilan.next_frame(cursor) is None


def test_a_bare_difficulty_asks_for_the_ability_and_2d6_takes_it_as_an_edge(two):
    two.plays_on("2d6")
    column = Column(two, "The door is stuck (DC 15).")
    assert column.chips[0].endswith("→ disadvantage")
    column.presses("DC 15", "STR")
    assert two.ilan.tries("answer_prompt", prompt=prompts(two.ilan)[0]["id"], faces=[]).json()[
        "needs"
    ] == {"count": 3, "sides": 6}


def test_damage_is_rolled_once_and_halved_for_those_who_saved(two):
    write(two, "Sacha", absent=False, immunities=["type-poison"])
    column = Column(two, INN)
    column.presses("saving throw", faces=[1, 1])
    answers(two.maelle, [9, 9])
    failed = answers(two.ilan, [1, 2])
    dealt = column.presses("2d6", faces=[3, 4])
    assert [two.hp(name) for name in ("Maëlle", "Ilan", "Sacha")] == [18 - 3, 15 - 7, 16]
    assert "7 poison, half → 3 damage · Maëlle: 18 → 15 HP" in str(two.ilan.journal())
    assert column.chips[-1].endswith("= 7")
    # Those saves are spent: the next fall of the roof calls for others.
    assert "saves" not in column.would_send("2d6")[1]
    two.gm.does("correct", entry=dealt["seq"], dice=[6, 6])
    assert (two.hp("Maëlle"), two.hp("Ilan"), column.chips[-1][-4:]) == (12, 3, "= 12")
    two.gm.does("correct", entry=failed["seq"], bonus=10)
    assert two.hp("Ilan") == 15 - 6


def test_one_press_rolls_the_damage_and_a_late_save_still_counts(two):
    column = Column(two, INN)
    column.presses("saving throw")
    answers(two.maelle, [9, 9])
    column.presses("2d6", faces=[3, 4])
    assert (two.hp("Maëlle"), two.hp("Ilan"), len(prompts(two.ilan))) == (18 - 3, 15, 1)
    answers(two.ilan, [9, 9])
    column.presses("2d6", creatures=two.id("Ilan"), faces=[1, 3])
    answers(two.ilan, [1, 2])
    assert two.hp("Ilan") == 15 - 3 - 4


CRYPT = """## The crypt

Four **pillars** stand here. Three **goblins** and **Grishka** guard 2 mud lurkers.
Later, 1d4 **wolves** come.

### Grishka
Armor Class 17
Hit Points 24 (7d6)
Speed 30 ft.
STR DEX CON INT WIS CHA
12 (+1) 14 (+2) 10 (+0) 11 (+0) 9 (−1) 13 (+1)
"""


def fighters(table):
    return sorted(each["name"] for each in table.gm.section("fight")["order"])


def test_a_sentence_s_foes_exist_once_their_fight_starts_and_others_join_it(two):
    column, before = Column(two, CRYPT), Creature.objects.count()
    assert column.chips[:4] == ["Three goblins", "Grishka", "2 mud lurkers", "1d4 wolves"]
    two.gm.does("make_foe", name="Goblin", like="spark_eel", hp=5)
    assert Creature.objects.count() == before
    started = column.presses("Grishka")
    goblins, lurkers = ["Goblin 1", "Goblin 2", "Goblin 3"], ["Mud lurker 1", "Mud lurker 2"]
    assert fighters(two) == [*goblins, "Grishka", "Ilan", "Maëlle", *lurkers]
    goblin = two.creature("Goblin 2")
    assert (goblin.hp, [each.name for each in goblin.gear]) == (5, ["Jolt"])
    assert ["done" in each["class"] for each in column.page.select(".phrase")[:4]] == [True] * 3 + [
        False
    ]

    column.presses("wolves", "They join", faces=[2, 5, 5, 6, 6])
    assert fighters(two)[-2:] == ["Wolf 1", "Wolf 2"]
    two.gm.does("undo", entry=started["seq"])  # The wolves then start a fight of their own.
    assert fighters(two) == ["Ilan", "Maëlle", "Wolf 1", "Wolf 2"]
    two.gm.does("undo", entry=two.gm.section("undo")["seq"])
    assert Creature.objects.filter(archived=False).count() == before


def test_a_mistake_on_a_card_is_named_and_changes_nothing(two):
    action, fields = Column(two, CRYPT).would_send("Grishka")
    for changed, cause in (
        ({"counts": [0, 0, 0]}, "at least one enemy"),
        ({"counts": [101, 1, 1]}, "At most 100"),
        ({"counts": [3]}, "a count for each"),
        ({"foes": [" ", "Imp", "Rat"]}, "a name"),
        ({"button": "3"}, "not a button"),
    ):
        assert cause in two.gm.is_refused(action, **fields | changed)
    assert not Creature.objects.filter(name="Grishka")


def test_someone_of_the_cast_fights_in_person_under_their_alias(two):
    two.gm.does("add_person", name="Grishka", alias="A hooded figure")
    Column(two, CRYPT).presses("Grishka", counts=[0, 1, 0])
    assert "A hooded figure" in fighters(two)
    assert len(fighters(two)) == 3
    assert "Grishka" not in two.ilan.everything()


def test_a_sentence_s_loot_goes_to_the_bag_to_a_hero_or_to_be_picked(two):
    column = Column(two, "In the chest are 2d6 gp and 3 torches. Under it lie 5 sp.")
    column.presses("torches", faces=[4, 5])
    bag = Item.objects.filter(pile="bag").order_by("-serial")[:2]
    assert [(it.name, it.kind, it.quantity) for it in bag] == [
        ("Torch", "light", 3),
        ("Gold piece", "other", 9),
    ]
    column.presses("5 sp", "To Ilan")
    assert two.ilan.heard == "Ilan now has: Silver piece × 5"
    assert "Silver piece × 5 → Ilan" in words_of(column.page)
    assert kinds(column.presses("5 sp", "As loot"))[-1] == "loot_opened"


def test_a_table_gives_players_its_row_but_not_its_name_or_its_secret(two):
    rows = "| 1-3 | The river rises. |\n| 4 | The ringer is dead. %%False.%% |"
    column = Column(two, f"## Lies\n\n| d4 | Falsehood |\n|---|---|\n{rows}\n\nIt takes 2d4 hours.")
    assert "False." in texts(column.presses("d4", faces=[4]))[0]
    assert "ringer" not in two.ilan.everything()
    column.presses("d4", "show the result", faces=[4])
    assert two.ilan.heard == "The GM shows a draw · The ringer is dead."
    assert words_of(column.page.select_one(".came-of-it")) == "The ringer is dead."
    column.presses("2d4", faces=[1, 4])
    assert column.chips[-1] == "2d4 = 5"


def test_a_step_plays_in_a_tap_and_one_that_asks_who_offers_those_who_failed(two):
    text = "Make a DC 12 Constitution save or be [[/status dazed|dazed]]. [[/time 1 h]] [[/tiem 1]]"
    column, before = Column(two, text), two.gm.section("clock")
    column.presses("Constitution")
    answers(two.maelle, [9, 9])
    answers(two.ilan, [1, 1])
    column.presses("dazed")
    assert [len(two.creature(name).current_afflictions) for name in ("Maëlle", "Ilan")] == [0, 1]
    waited = column.presses("1 h")
    assert two.gm.section("clock") != before
    assert words_of(button_in(column.card("1 h"))) == "Play it again"
    two.gm.does("undo", entry=waited["seq"])
    assert two.gm.section("clock") == before
    assert "time" in words_of(column.card("tiem").select_one(".bad"))


def test_a_link_to_a_map_shows_it_until_that_is_undone(table):
    table.gm.does("add_map", name="The cellar", columns=8, rows=6)
    column = Column(table, "## The inn\n\nThe stairs lead to [[The cellar]].\n")
    assert table.ilan.section("map") is None
    pressed = column.presses("The cellar")
    assert table.ilan.section("map")["id"] == table.gm.section("map")["id"]
    table.gm.does("undo", entry=pressed["seq"])
    assert table.ilan.section("map") is None
