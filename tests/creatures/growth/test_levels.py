"""Experience, levels, training, and figures as printed."""

import pytest

from campaign.creatures.sheets.models import Creature
from campaign.creatures.sheets.written import spec_of
from rules.cores import core_of
from rules.growth import training_bonus
from rules.options import Options
from tests.cast import soup
from tests.combat.playing import answers, prompts
from tests.creatures.growth.heroes import left, loses, resource, said, sheet, spec

OGRE = spec(
    "Ogre",
    hp=30,
    experience=450,
    armour_class=11,
    scores={"str": 19, "agi": 15, "wil": 7},
    saves={"wil": 1},
    skills=[{"name": "Perception", "ability": "wil", "total": 3}],
    resistances=["flame"],
    resources=[{"name": "Canary roar"}],
    traits=[{"name": "Canary stench", "text": "Deals 7 (2d6 + 1), or 1D4−1. Since 3d age."}],
)


def everyone(table):
    return [table.id(name) for name in ("Ysolde", "Odon", "Croc")]


@pytest.mark.parametrize(
    ("core", "bonuses"), [("d20", [2, 2, 2, 3, 3, 4, 6]), ("2d10", [2, 2, 2, 2, 2, 3, 4])]
)
def test_training_grows_with_the_level(core, bonuses):
    levels = (0, 1, 4, 5, 8, 9, 20)
    assert [training_bonus(core_of(Options(core=core)), each) for each in levels] == bonuses


def test_shared_experience_leaves_companions_out_and_opens_a_level(table):
    told = table.gm.does("give_experience", creatures=everyone(table), amount=599, shared=True)
    assert "599 ÷ 2 = 299" in said(told)
    assert [table.creature(it).experience for it in ("Ysolde", "Odon", "Croc")] == [299, 299, 0]
    assert "no level to gain" in table.odon.is_refused(
        "gain_level", creature=table.id("Odon"), hp=1
    )
    table.gm.does("play_step", step="/experience 1 XP, Odon")
    assert sheet(table, "Odon")["progress"]["next_level"] == 2
    assert "next_level" not in sheet(table, "Ysolde")["progress"]
    assert "heroes" in table.gm.is_refused("give_level", creatures=[table.id("Croc")])


def test_a_level_given_comes_on_top_of_one_earned_and_each_is_taken_once(table):
    odon = table.id("Odon")
    table.gm.does("give_experience", creatures=[odon], amount=300)
    table.gm.does("play_step", step="/niveau Odon")
    table.odon.does("gain_level", creature=odon, level=2, roll=True, faces=[1])
    assert table.creature("Odon").hp_max == 11  # 1 − 2, but at least 1.
    assert "now level 2" in table.gm.is_refused("gain_level", creature=odon, level=2, hp=3)
    table.gm.does("gain_level", creature=odon, level=3, hp=3)
    assert (table.creature("Odon").level, table.hp("Odon")) == (3, 14)
    assert "next_level" not in sheet(table, "Odon")["progress"]


def test_a_level_is_one_guided_edit_and_one_undo(table):
    ysolde = table.id("Ysolde")
    table.gm.does("give_level", creatures=[ysolde])
    loses(table, "Ysolde", 5)
    form = soup(table.ysolde.get("part/level", creature=ysolde))
    assert form.select_one("[name=hp]")["value"] == "6"  # A d6's average, rounded up, + 2.
    assert form.select_one("#level-slots option")["value"] == "Level 2"
    before = sheet(table, "Ysolde")
    chosen = {"abilities": ["int", "agi"], "test": "skill:Stealth", "spell": "Boule de feu"}
    chosen |= {"resources": ["1:Niveau 1"], "new_resource": "Level 2", "new_most": 2}
    gained = table.ysolde.does("gain_level", creature=ysolde, roll=True, faces=[3], **chosen)
    now = sheet(table, "Ysolde")
    assert (now["level"], now["hp"], now["hp_max"], now["armour_class"]) == (2, 20, 25, 13)
    assert {it["name"]: it["total"] for it in now["skills"]} == {"Arcanes": 6, "Stealth": 5}
    assert [left(table)[it] for it in ("Level 1", "Level 2", "Hit dice")] == [3, 2, 3]
    assert [each["name"] for each in now["gear"]] == ["Fireball"]
    assert "20 → 25 (3 + 2 CON)" in said(gained)
    with table.reading():
        assert Creature.find(ysolde).resources[-1].other_names == ["Niveau 2"]
    table.gm.does("undo", entry=gained["seq"])
    assert sheet(table, "Ysolde") == before


def test_training_shows_in_the_working_of_skills_and_saves(table):
    def rolls(test):
        return said(table.ysolde.does("check", test=test, faces=[10]))

    table.gm.does("edit_sheet", creature=table.id("Ysolde"), level=5)
    assert "10 + 3 INT + 3 trained = 16" in rolls("skill:Arcana")
    assert "10 + 3 INT + 3 trained = 16" in rolls("save:int")
    assert "10 + 3 INT = 13" in rolls("int")
    assert "10 + 2 DEX = 12" in rolls("save:agi")
    assert "tests Stealth" in rolls("skill:Discrétion")
    assert "no skill named" in table.ysolde.is_refused("check", test="skill:Juggling")


def test_a_request_finds_the_kits_skills_in_any_language(table):
    assert "Perception" in table.gm.section("party_skills")
    table.gm.does("request_roll", creatures=everyone(table)[:2], test="skill:Arcana", difficulty=15)
    assert [prompts(it)[0]["odds"] for it in (table.ysolde, table.odon)] == ["55%", "30%"]
    assert "10 + 3 INT + 2 trained = 15" in said(answers(table.ysolde, [10]))


def test_printed_figures_play_as_printed_and_come_back_whole(table):
    ogre = table.has(OGRE)
    shown = sheet(table, "Ogre")
    assert (shown["armour_class"], shown["strength"], shown["skills"][0]["total"]) == (11, 19, 3)
    assert "= 11" in said(table.gm.does("check", creature=ogre, test="save:wil", faces=[10]))
    assert [it["formula"] for it in shown["traits"][0]["words"] if it["formula"]] == [
        "2d6+1",
        "1d4-1",
    ]
    with table.reading():
        again = spec_of(Creature.find(ogre))
    table.has(again, name="Twin")
    twin = sheet(table, "Twin")
    same = ("armour_class", "abilities", "saves", "resistances", "experience")
    assert [twin[name] for name in same] == [shown[name] for name in same]
    assert "Canary" not in table.odon.everything()
    for part, query in (("figures", "creature"), ("level", "creature")):
        assert not table.odon.get(f"part/{part}", **{query: ogre}).strip()
    assert not table.odon.get(
        "part/resource", id=resource(table, "Canary roar", "Ogre")["id"]
    ).strip()


def test_totals_are_typed_as_totals(table):
    ysolde = table.id("Ysolde")
    table.ysolde.does("edit_sheet", creature=ysolde, armour_class=11)
    table.ysolde.does("edit_save", creature=ysolde, ability="con", trained=True, total=7)
    table.ysolde.does("edit_skill", skill=table.id("Arcanes"), total=7)
    shown = sheet(table, "Ysolde")
    assert (shown["armour_class"], shown["saves"][2]["total"]) == (11, 7)
    assert (shown["skills"][0]["total"], shown["skills"][0]["bonus"]) == (7, 2)


def test_a_traits_hidden_part_stays_hidden_with_its_dice(table):
    text = "Heals 1d4. %%Canary: it costs 3d8 years.%%"
    table.gm.does("add_trait", creature=table.id("Odon"), name="Gift", text=text)
    [trait] = table.odon.section("playing")["traits"]
    assert "".join(each["text"] for each in trait["words"]).strip() == "Heals 1d4."
    assert "Canary" not in table.odon.get("part/trait", id=trait["id"])


def test_a_fights_experience_is_proposed_to_the_gm_alone(table):
    table.has(OGRE)
    table.has(spec("Wolf", experience=50))
    table.gm.does("start_fight")
    loses(table, "Ogre", 30)
    table.gm.does("end_fight")
    [award] = table.gm.section("awards")
    assert (award["amount"], award["standing"]) == (450, "Wolf (50 XP)")
    assert table.odon.section("awards") == []
    fields = {"creatures": everyone(table), "amount": 450, "shared": True, "award": award["id"]}
    table.gm.does("give_experience", **fields)
    table.gm.is_refused("give_experience", **fields)
    assert table.creature("Odon").experience == 225


def test_printed_totals_follow_a_level_even_for_one_who_is_down(table):
    axe = {"name": "Axe", "kind": "melee", "to_hit": 5, "dice": "1d8 + 3", "whole_damage": True}
    bow = axe | {"name": "Bow", "kind": "ranged", "ability": "agi"}
    curse = {"name": "Curse", "kind": "spell", "harm": "1d6", "saving": "wil", "difficulty": 13}
    paper = spec("Brune", level=4, scores={"str": 17, "int": 16}, gear=[axe, bow, curse])
    brune = table.has(paper, is_enemy=False, hp=0, levels_due=1)
    answer = table.gm.does("gain_level", creature=brune, hp=5, abilities=["str"])
    figures = [(it.to_hit, it.dice, it.difficulty) for it in table.creature("Brune").gear]
    assert figures == [(6, "1d8+4", 0), (5, "1d8 + 3", 0), (None, "", 14)]
    assert ("Axe: 5 → 6" in said(answer), table.hp("Brune")) == (True, 0)
