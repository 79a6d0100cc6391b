"""The GM changes a die of a contagion test, a march, a night or an initiative."""

from tests.cast import soup
from tests.combat import fights
from tests.world.time.passing import alone, ids, never_hungry, said, skip, wounds


def correct(table, *dice, **fields):
    entry = table.campaign.entries.filter(undone=False).exclude(replay={}).latest("seq")
    form = soup(table.gm.get("part/correction", entry=entry.seq))
    assert len(form.select_one("[name=dice]")["value"].split()) == len(dice)
    return table.gm.does("correct", entry=entry.seq, dice=list(dice), **fields)


def test_a_contagion_test_again_and_again_and_still_in_secret(table):
    heard = table.ilan.journal()
    table.gm.does(
        "risk_contagion", creatures=ids(table, "Ilan"), disease="reed_fever", faces=[1, 1]
    )
    for faces, infections in (((9, 9), 0), ((2, 2), 1)):
        correct(table, *faces)
        assert len(table.gm.section("ailments")["infections"]) == infections
    assert table.ilan.journal() == heard


def test_a_days_march_and_a_burn_met_in_a_skip(table):
    never_hungry(table)
    alone(table, "Ilan")
    table.gm.does("add_leg", terrain="plains", km=100)
    table.gm.does("travel", faces=[1, 1, 1, 1])
    assert (table.gm.section("journey")["position"], wounds(table, "Ilan")) == (
        "18",
        {"scratch": 3},
    )
    correct(table, 9, 9, 9, 9)
    assert (table.gm.section("journey")["position"], wounds(table, "Ilan")) == ("36", {})
    table.gm.does("irradiate", creatures=ids(table, "Ilan"), source="blast_centre")
    skip(table, 1, faces=[6])
    correct(table, 2)
    assert wounds(table, "Ilan") == {"scratch": 2}


def test_the_night_roll_and_the_rest(table):
    never_hungry(table)
    alone(table, "Ilan")
    table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=9, way="lose")
    table.gm.does("call_night", faces=[2])
    assert "The giant hermit crabs" in said(correct(table, 5, faces=[1]))
    table.gm.does("rest", faces=[1])
    correct(table, 6)
    assert table.hp("Ilan") == 9


def test_initiative(table):
    fights.start(table)
    correct(table, *fights.faces_of(fights.FACES | {"Sacha": [10, 10], "Ilan": [1, 1]}))
    assert fights.turn(table) == ("Sacha", 1)


def test_also_once_the_clock_has_moved_on(table):
    never_hungry(table)
    alone(table, "Ilan")
    table.gm.does("add_leg", terrain="plains", km=100)
    table.gm.does("travel", faces=[9, 9, 9, 9])
    march = table.campaign.entries.exclude(replay={}).latest("seq").seq
    skip(table, 1)
    table.gm.does("correct", entry=march, dice=[1, 1, 9, 9])
    assert table.gm.section("journey")["position"] == "18"


def test_the_dialog_opens_after_its_module_is_switched_off(table):
    table.gm.does("roll_survival", terrain="plains")
    rolled = table.campaign.entries.exclude(replay={}).earliest("seq").seq
    table.gm.does("set_options", survival=False)
    assert 'name="dice"' in table.gm.get("part/correction", entry=rolled)
