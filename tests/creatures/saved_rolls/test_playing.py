import pytest

from tests.cast import soup
from tests.creatures.saved_rolls.examples import MOVE, OWN, latest_own_roll, save
from tests.kits import kit_table
from tests.library.drafts import Editor


def words(text):
    return " ".join(text.split())


def listed(person, creature, **query):
    page = soup(person.get("part/saved-rolls", creature=creature, **query))
    return [words(each.get_text(" ")) for each in page.select("tbody tr, .whole")]


def blank_table(core, *examples, **paper):
    """The GM adds examples as their buttons do, and a player copies a paper sheet."""
    table = kit_table("blank", core)
    offered = soup(table.gm.get("part/saved-rolls-examples"))
    for key in examples:
        data = offered.select_one(f"#example-{key} [name=data]")["value"]
        table.gm.does("save_content", kind="rolls", data=data)
    visitor = table.visitor()
    visitor.taps(name="Lou", **paper)
    return table, visitor.person


def test_a_blank_table_plays_a_2d6_game(db):
    table, lou = blank_table("2d10", "move", agility="+2", strength="−1")
    # Of 36 throws, 2d6 + 2 is 6 or less in 6, and 10 or more in 15. For 2d6 − 1: 21 and 3.
    assert listed(lou, table.id("Lou"))[:2] == ["STR 58.3% 33.3% 8.3%", "AGI 16.7% 41.7% 41.7%"]
    [card] = lou.does("check", ability="agi", faces=[3, 4])["entries"]
    assert (card["band"], card["total"]) == ("Mixed", 9)
    assert "Move · AGI" in card["text"]
    [card] = lou.does("roll_saved", roll="move agi", edge=1, bonus=1, faces=[1, 3, 4])["entries"]
    assert (card["band"], card["total"]) == ("Success", 10)


def test_a_blank_table_plays_a_d100_game(db):
    skill = {"skill_name_1": "Spot Hidden", "skill_total_1": 63, "skill_ability_1": "wil"}
    examples = ("percentile_skill", "percentile_ability")
    table, lou = blank_table("d20", *examples, willpower=15, **skill)
    assert listed(lou, table.id("Lou"))[0] == "Spot Hidden 63 12% 19% 32% 36% 1%"
    ends = {12: "Extreme success", 13: "Hard success", 32: "Success", 64: "Failure", 0: "Fumble"}
    for face, band in ends.items():
        [card] = lou.does("check", skill=table.id("Spot Hidden"), faces=[face])["entries"]
        assert card["band"] == band
    assert lou.does("check", ability="wil", faces=[75])["entries"][0]["band"] == "Success"
    table.gm.does("request_roll", creatures=[table.id("Lou")], test="skill:Spot Hidden")
    [prompt] = lou.section("prompts")
    assert prompt["odds"] == "63%"
    [card] = lou.does("answer_prompt", prompt=prompt["id"], faces=[31])["entries"]
    assert card["band"] == "Hard success"


@pytest.mark.parametrize("core", ["2d10", "d20", "2d6"])
def test_a_formula_names_a_score(table, core):
    table.plays_on(core)  # Maëlle’s STR is +3.
    for name in ("STR score", "score de FOR"):
        [card] = table.maelle.does("roll", expression=f"1d4 + {name}", faces=[1])["entries"]
        assert card["total"] == 1 + 16


def test_a_request_shows_each_band_and_a_corrected_die_changes_it(table):
    save(table, MOVE)
    table.afflict("Ilan", "dazed")
    table.gm.does("request_saved_roll", creatures=[table.id("Ilan")], roll="move agi")
    [prompt] = table.ilan.section("prompts")
    # AGI +3 and −2 for the status: 2d6 + 1 is 6 or less in 10 throws, and 10 or more in 10.
    assert "Miss 27.8% · Mixed 44.4% · Hit 27.8%" in words(prompt["stakes"])
    [card] = table.ilan.does("answer_prompt", prompt=prompt["id"], faces=[2, 3])["entries"]
    assert (card["band"], card["total"]) == ("Miss", 6)
    table.gm.does("correct", entry=card["seq"], dice=[6, 3])
    standing = [it for it in table.ilan.journal() if "band" in it and not it["undone"]]
    assert [(it["band"], it["total"]) for it in standing] == [("Hit", 10)]


def test_players_get_only_the_band_of_a_foe_and_nothing_of_a_blind_roll(table):
    save(table, MOVE)
    table.gm.does("roll_saved", roll="move str", creature=table.id("Prowler 1"), faces=[3, 3])
    assert table.ilan.heard == "Prowler 1 rolls Act under fire · STR · Mixed · At a cost."
    assert "total" not in table.ilan.journal()[-1]
    assert table.gm.journal()[-1]["total"] == 8
    assert listed(table.ilan, table.id("Prowler 1")) == []
    assert table.ilan.does("roll_saved", roll="move str", audience="blind")["entries"] == []


def test_a_player_keeps_changes_and_rolls_their_own(table):
    table.maelle.does("keep_roll", **OWN)
    own = latest_own_roll()
    assert listed(table.maelle, table.id("Maëlle")) == [
        "Luck 1d6 + STR 33.3% None 5 or less 66.7% Some 6 or more"
    ]
    assert "no such saved roll" in table.ilan.is_refused("roll_saved", roll=own)
    under = {"formula": "1d20", "value": "STR score", "band_end_1": "1/2"}
    table.maelle.does("keep_roll", roll=own, **OWN | under)
    rolled = [table.maelle.does("roll_saved", roll=own, faces=[face]) for face in (8, 9)]
    assert [each["entries"][0]["band"] for each in rolled] == ["None", "Some"]
    for mistake, cause in [
        ({"formula": "1d6 + Charm"}, "“Charm” is not a known ability or skill"),
        ({"band_end_1": "half"}, "None · Up to: A band ends at a whole number"),
        ({"band_end_2": "9"}, "Bands: Say where each band ends"),
    ]:
        assert cause in table.maelle.is_refused("keep_roll", **OWN | mistake)


def test_the_library_edits_a_roll_and_names_a_mistake_in_its_bands(table):
    save(table, MOVE)
    editor = Editor(table.gm, "rolls", "move").send(bands__1__up_to="5")
    assert "List the bands from the lowest totals up." in editor.mistakes.values()
    table.gm.does("save_content", **editor.send(bands__1__up_to="7").to_save)
    [card] = table.ilan.does("roll_saved", roll="move str", faces=[3, 4])["entries"]
    assert (card["band"], card["total"]) == ("Hit", 8)
