from tests.cast import soup
from tests.library.drafts import save
from tests.table.planted import plant_secrets


def names(person, **query):
    return [each.get_text() for each in soup(person.get("sheets", **query)).select(".sheet h1")]


def test_the_gm_prints_the_party_or_one_and_a_player_their_own(table):
    assert sorted(names(table.gm)) == ["Ilan", "Maëlle", "Noé", "Sacha"]
    assert names(table.gm, creature=table.id("Noé")) == ["Noé"]
    assert names(table.ilan) == names(table.ilan, creature=table.id("Maëlle")) == ["Ilan"]


def test_a_sheet_from_the_gm_is_fit_to_hand_out(table):
    secrets = plant_secrets(table)
    table.afflict("Maëlle", "prone")
    table.maelle.does("edit_sheet", creature=table.id("Maëlle"), notes="<b>Mine</b>")
    printed = "".join(table.gm.get("sheets", creature=table.id(who)) for who in ("Maëlle", "Noé"))
    assert [each for each in secrets if each in printed] == []
    words = soup(printed).get_text(" ", strip=True)
    for expected in ("STR +3", "Hit points 18 / 18", "+1 Hatchet", "Prone", "<b>Mine</b>"):
        assert expected in words


def test_it_has_the_campaign_s_counters_and_names_of_abilities(table):
    save(table, "counters", key="stress", name="Stress", start=2, most=9)
    save(table, "abilities", key="str", name="MIG")
    words = soup(table.maelle.get("sheets")).get_text(" ", strip=True)
    assert ("Stress 2 / 9" in words, "MIG +3" in words, "STR" in words) == (True, True, False)
