import re

import pytest

from tests.cast import soup
from tests.library.drafts import save
from tests.library.reference.reading import whole_copy

NAMES = {
    "str": "Brawn",
    "agi": "Grace",
    "con": "Guts",
    "int": "Wits",
    "wil": "Nerve",
    "cha": "Flair",
}
USUAL = re.compile(r"\b(STR|AGI|DEX|CON|INT|WIL|WIS|CHA)\b")


@pytest.mark.sweep
@pytest.mark.parametrize("core", ["2d10", "2d6", "d20"])
def test_the_usual_names_show_nowhere_once_all_are_renamed(table, core):
    gm, maelle = table.gm, table.id("Maëlle")
    table.plays_on(core)
    for key, name in NAMES.items():
        save(table, "abilities", key=key, name=name)
    checked = table.maelle.does("check", ability="str")["seq"]
    table.maelle.does("edit_sheet", creature=maelle, charisma=1)
    table.maelle.does("edit_skill", skill=table.id("Survival"), ability="int")
    table.maelle.does("attack", target=table.id("Prowler 1"))
    gm.does("request_roll", creatures=[maelle], test="wil")
    gm.does("start_duel", attacker=table.id("Hollow"), victim=table.id("Noé"))
    gm.does("risk_contagion", creatures=[maelle], disease="reed_fever")
    table.afflict("Ilan", "dazed", saving="con")
    gm.does("start_fight")
    gm.does("call_night", script="hermit_crabs")
    gm.does("reveal_event")
    gm.does("offer_ways", offered=True)
    for person in (gm, table.maelle):
        pages = [person.get(), person.get("history", edits=1), person.get("part/attack")]
        if person is gm:
            pages += [
                gm.get("part/sheet", creature=maelle),
                gm.get("part/correction", entry=checked),
            ]
            pages += [gm.get("part/conversion", core="d20"), whole_copy(gm)]
        words = soup("".join(pages)).get_text(" ")
        assert USUAL.findall(words) == []
        assert [name for name in NAMES.values() if name not in words] == []
        assert "Flair:" in words


def test_an_entry_keeps_the_name_that_it_had(table):
    table.maelle.does("check", ability="str")
    save(table, "abilities", key="str", name={"en": "Brawn", "fr": "Poigne"})
    table.maelle.does("check", ability="str")
    table.gm.does("remove_content", kind="abilities", key="str")
    titles = [
        [e["text"].split(" · ")[0].split()[-1] for e in entries if e["kind"] == "check"]
        for entries in (table.ilan.journal(), table.ilan.journal("fr"))
    ]
    assert titles == [["STR", "Brawn"], ["FOR", "Poigne"]]


def test_a_formula_takes_the_new_name_and_the_usual_one(table):
    save(table, "abilities", key="str", name={"en": "Brawn", "fr": "Poigne"})
    save(table, "abilities", key="agi", name="Int")  # What the sheet shows wins.
    answer = table.maelle.does("roll", expression="1d4 + brawn + POIGNE + STR + INT", faces=[1])
    assert answer["entries"][0]["total"] == 1 + 3 + 3 + 3 + 2
