import pytest

from tests.cast import soup
from tests.library.drafts import save


def finds(table, search="", **query):
    page = soup(table.gm.get("part/shelves", search=search, **query))
    return [next(each.stripped_strings) for each in page.select(".listed > .bare")]


def test_accents_and_case_do_not_matter(table):
    save(table, "creatures", key="a", name="Élève")
    save(table, "tables", key="b", name="El Niño", rows=[{"text": "Rain"}])
    assert finds(table, "Él")[:2] == ["El Niño", "Élève"]
    assert finds(table, "NINO") == ["El Niño"]


@pytest.mark.parametrize("search", ["l'œil", "L’OEIL", "lʼoeil", "d'or l'oeil"])
def test_nor_does_the_kind_of_apostrophe(table, search):
    save(table, "items", key="a", name="L’Œil d'or")
    assert finds(table, search)[0] == "L’Œil d'or"


def test_it_reads_every_text_in_both_languages_and_no_key(table):
    save(table, "tables", key="zebu", name="Finds", rows=[{"text": "A quokka"}])
    assert finds(table, "quokka") == ["Finds"]
    assert finds(table, "zebu") == []
    assert finds(table, "pagures") == ["The giant hermit crabs"]
    assert finds(table, "peg will not come out")[0] == "The giant hermit crabs"


def test_it_looks_beyond_the_library(table):
    table.gm.does("note_fact", text="The quokka knows")
    table.gm.does("add_item", creature=table.id("Ilan"), name="Quokka pelt")
    assert finds(table, "quokka") == ["Ilan", "The quokka knows"]
    assert "Attacks" in " ".join(finds(table, "riposte"))


def test_with_no_search_it_lists_ones_own_or_a_shelf(table):
    save(table, "items", key="a", name="Zap", kind="spell")
    save(table, "items", key="b", name="<i>Rope</i>")
    assert finds(table) == ["<i>Rope</i>", "Zap"]
    spells = finds(table, shelf="spells")
    assert (spells[0], "<i>Rope</i>" in spells) == ("Zap", False)
