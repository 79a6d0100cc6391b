import json

from campaign.table import journal
from tests.cast import soup


def cursor_of(person):
    return soup(person.get()).body["data-cursor"]


def test_secrets_in_history(table):
    table.gm.does("add_enemy", name="Hollow")
    table.gm.does("check", creature=table.id("Hollow"), ability="wil")
    table.gm.does("roll", creature=table.id("Hollow"), expression="2d10+WIL")
    table.afflict("Hollow", "dazed")
    latecomer = table.joins("Sacha")
    assert "Hollow" not in latecomer.everything()
    assert latecomer.finds("hollow") == []
    assert len(table.gm.finds("hollow")) == 4


def test_a_hidden_entry_sends_no_frame_and_moves_no_seq(table):
    cursor, seq = cursor_of(table.ilan), table.ilan.last_seq
    table.gm.does("roll", expression="d20", audience="gm")
    table.gm.does("adjust_hp", creature=table.id("Prowler 3"), amount=1, way="lose")
    table.afflict("Ilan", "poisoned", secret=True)
    assert table.ilan.get("poll", cursor=cursor) == "{}"
    assert table.ilan.last_seq == seq


def test_search_ignores_case_accents_and_apostrophes(table):
    for text in ("Élève", "El Niño", "l’Œil", "100% sûr"):
        table.ilan.does("say", text=f"marker {text}")
    assert len(table.maelle.finds("marker Él")) == 2
    assert len(table.maelle.finds("L'oeil")) == len(table.maelle.finds("%")) == 1


def test_search_works_in_either_language(table):
    table.afflict("Ilan", "dazed")
    assert len(table.maelle.finds("etourdi")) == len(table.maelle.finds("DAZED")) == 1


def test_the_journal_pages_back_without_gap_or_repeat(table, monkeypatch):
    monkeypatch.setattr(journal, "FEED_PAGE", 3)
    for number in range(8):
        table.ilan.does("say", text=f"line {number}")
        table.gm.does("say", text="line hidden", audience="gm")
    said, path = [], "history?search=line"
    while path:
        page = soup(table.maelle.client.get(table.maelle.home + path).content)
        said += [each.text for each in page.select(".said")]
        path = (page.select_one(".older") or {}).get("hx-get")
    assert said == [f"line {number}" for number in reversed(range(8))]


def test_a_page_far_behind_or_ahead_gets_a_fresh_feed(table, monkeypatch):
    monkeypatch.setattr(journal, "FEED_PAGE", 3)
    cursor = cursor_of(table.ilan)
    for number in range(4):
        table.maelle.does("say", text=f"line {number}")
    for stale in (cursor, "999999"):
        frame = json.loads(table.ilan.get("poll", cursor=stale))
        assert soup(frame["feed"]).select_one(".said").text == "line 3"
        assert frame["cursor"] == cursor_of(table.ilan)


def test_an_entry_keeps_the_names_of_its_time(table):
    table.maelle.does("check", ability="str")
    table.maelle.does("edit_sheet", creature=table.id("Maëlle"), name="Maë")
    assert table.ilan.heard.startswith("Maëlle tests STR")
