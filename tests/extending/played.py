"""What docs/extending.md adds, in play. `test_page.py` runs these once it has followed the page."""

from campaign.library.reference.contents import pages_for
from campaign.library.reference.readers import reader_of
from rules.calculator.reading import answer
from tests.cast import soup
from tests.combat.playing import answers, prompts
from tests.world.time.passing import alone, never_hungry, said, wounds


def test_the_action(table):
    form = soup(table.gm.get()).select_one("form[data-action=toughen]")
    button = form.find("button", string="Ilan")
    fields = {button["name"]: button["value"], "gain": form.select_one("[name=gain]")["value"]}
    assert table.gm.client.post(f"{table.gm.home}act/toughen", fields).status_code == 200
    assert table.maelle.heard == "Ilan toughens up, to 17 HP at most"


def test_the_status(table):
    assert "Winded" in table.gm.get("part/sheet", creature=table.id("Maëlle"))
    table.afflict("Maëlle", "winded")
    fields = {"target": table.id("Prowler 1"), "weapon": table.id("Hatchet"), "faces": [7, 6]}
    table.maelle.does("attack", **fields)
    assert table.hp("Prowler 1") == 12 - (7 + 6 + 3 + 1 - 1 - 2 - 10)
    assert "Essoufflé" in table.maelle.journal("fr")[-1]["text"]
    assert "for two turns" in table.maelle.get("part/rules", topic="status-winded")


def test_checks_saves_and_attacks_on_the_core(table):
    table.plays_on("3d6")
    checked = table.maelle.does("check", ability="str", edge=1, faces=[1, 2, 3, 3])
    assert "Success · 8 + 3 STR = 11 against 11" in said(checked)

    table.gm.does("request_roll", creatures=[table.id("Maëlle")], test="agi", save=True)
    assert prompts(table.maelle)[0]["odds"] == "74.1%"  # 9 or more: 160 throws of 216.
    assert "8 + 2 AGI = 10 against 11" in said(answers(table.maelle, [2, 3, 3]))

    blow = {"target": table.id("Prowler 1"), "weapon": table.id("Hatchet")}
    assert "62.5%" in table.maelle.get("part/attack", **blow)  # 10 or more: 135 of 216.
    assert "Missed" in said(table.maelle.does("attack", faces=[3, 3, 3], **blow))
    told = said(table.maelle.does("attack", faces=[4, 4, 4, 2], **blow))
    assert "AC: 10 + 2 dodge + 2 protection = 14" in told
    assert table.hp("Prowler 1") == 12 - 2 * (2 + 3)


def test_initiative_on_the_core(table):
    table.plays_on("3d6")
    table.gm.does("start_fight")
    rolls = table.campaign.entries.exclude(dice=[]).latest("seq").dice
    assert {(each["sides"], len(each["faces"])) for each in rolls} == {(6, 3)}


def test_survival_on_the_core(table):
    table.plays_on("3d6")
    alone(table, "Ilan")
    never_hungry(table)
    table.gm.does("add_leg", terrain="plains", km=500)
    # On course, then a total of 9: three successes of the four that plains ask for.
    table.gm.does("travel", faces=[6, 6, 6, 3, 3, 3])
    assert wounds(table, "Ilan") == {"scratch": 1}


def test_sheets_go_to_the_core_and_back(table):
    table.plays_on("d20")
    table.gm.does("edit_sheet", creature=table.id("Ilan"), strength=17)
    assert "part/conversion?core=3d6" in table.gm.get()
    assert "Switch to 3d6" in table.gm.get("part/conversion", core="3d6")
    table.plays_on("3d6")
    assert table.creature("Ilan").strength == 3
    table.plays_on("d20")
    assert table.creature("Ilan").strength == 17


def test_a_roll_is_corrected_in_the_core_that_it_was_made_in(table):
    table.plays_on("2d6")
    rolled = table.maelle.does("check", ability="str", faces=[1, 2])["seq"]
    table.plays_on("3d6")
    corrected = table.gm.does("correct", entry=rolled, dice=[6, 5])["entries"][-1]
    assert "6, 5 against STR\xa05 (roll at or under)" in corrected["text"]


def test_the_options_the_reference_and_the_calculator_know_the_core(table):
    table.plays_on("3d6")
    offered = {each["name"] for each in soup(table.gm.get()).select("#rulings [name]")}
    assert offered & {"critical", "partial_saves", "d20_edge", "successes"} == {"successes"}
    with table.gm.looking() as view:
        pages = pages_for(reader_of(view))
    assert "add <b>STR</b> in melee" in pages["attack"].blocks[0].text
    assert "Keep the three highest" in table.ilan.get("part/rules", topic="checks")
    ask = b'{"rule": "check", "core": "3d6", "value": 2, "dice": [3, 3, 3]}'
    assert answer(ask)["total"] == 11


def test_the_step(table):
    assert "Hit points gained" in table.gm.get("part/steps", kind="toughen")
    assert "[[/toughen 1]]" in table.gm.is_refused("play_step", step="/toughen")
    table.gm.does("play_step", step="/toughen 3, Ilan")
    assert table.maelle.heard == "Ilan toughens up, to 18 HP at most"
