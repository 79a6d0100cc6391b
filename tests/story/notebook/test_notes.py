"""Who may read a note, and what becomes of edits."""

import pytest

from campaign.story.notebook.models import Note
from tests.cast import soup
from tests.story.notebook.examples import notes_found, written


def titles(person):
    return [each["title"] for each in person.section("notes")]


def reads(person, note):
    return soup(person.get("part/note", id=note)).get_text(" ", strip=True)


def trace_of(person, note):
    pages = ("recap", "journal.md", "journal.csv", f"part/note?id={note}", "history?search=letter")
    fetched = (person.client.get(person.home + page).getvalue().decode() for page in pages)
    return person.everything() + "".join(fetched)


def test_a_note_is_private_until_shown_to_a_character(table):
    note = written(table)
    assert "Canary" not in trace_of(table.maelle, note)
    table.gm.does("show_note", note=note, creatures=[table.id("Maëlle")])
    assert "Canary letter Canary ink" in reads(table.maelle, note)
    assert table.maelle.heard == "The GM shows a handout"
    assert table.gm.heard == "Handout: Canary letter · Maëlle"
    assert "Canary" not in trace_of(table.ilan, note)
    assert "Canary ink" not in table.maelle.get()


def test_it_follows_the_character_to_another_seat(table):
    note = written(table)
    table.gm.does("show_note", note=note, creatures=[table.id("Maëlle")])
    table.gm.does("reseat", creature=table.id("Maëlle"), player=table.ilan.id)
    assert (titles(table.maelle), titles(table.ilan)) == ([], ["Canary letter"])


def test_everyone_includes_a_latecomer_and_the_latest_comes_first(table):
    first, second = written(table, "First"), written(table, "Second")
    for note in (first, second, first):
        table.gm.does("show_note", note=note, everyone=True)
    assert titles(table.joins("Sacha")) == ["First", "Second"]


@pytest.mark.sweep
@pytest.mark.parametrize("way", ["take_note_back", "remove_note", "undo"])
def test_no_title_is_left_behind(table, way):
    note = written(table)
    seq = table.gm.does("show_note", note=note, everyone=True)["seq"]
    assert "Canary" in trace_of(table.ilan, note)
    table.gm.does(way, **({"entry": seq} if way == "undo" else {"note": note}))
    assert "Canary" not in trace_of(table.ilan, note)
    assert reads(table.ilan, note) == "This note is no longer available."


def test_it_is_taken_back_from_one_reader(table):
    note = written(table)
    table.gm.does("show_note", note=note, creatures=[table.id("Maëlle"), table.id("Ilan")])
    table.gm.does("take_note_back", note=note, creature=table.id("Ilan"))
    assert (titles(table.maelle), titles(table.ilan)) == (["Canary letter"], [])


def test_choosing_nobody_shows_it_to_nobody(table):
    assert table.gm.is_refused("show_note", note=written(table)) == "Choose who to show it to."


def test_an_edit_reaches_its_readers_and_the_editor_says_so(table):
    note = written(table)
    table.gm.does("show_note", note=note, creatures=[table.id("Ilan")])
    assert "reaches its readers at once: Ilan" in table.gm.get("part/note-editor", id=note)
    before = table.ilan.section("notes")
    table.gm.does("save_note", note=note, title="Canary letter", text="Burn this")
    assert table.ilan.section("notes") != before
    assert "Burn this" in reads(table.ilan, note)


def test_the_second_of_two_tabs_is_asked_before_it_overwrites(table):
    note = written(table)
    edit = {"note": note, "title": "Letter", "was": Note.objects.get().revision}
    table.gm.does("save_note", text="One", **edit)
    assert "changed elsewhere" in table.gm.is_refused("save_note", text="Two", **edit)
    assert Note.objects.get().text == "One"
    table.gm.does("save_note", text="Two", anyway=True, **edit)
    assert Note.objects.get().text == "Two"


def test_renaming_keeps_the_text(table):
    table.gm.does("save_note", note=written(table), title="Renamed")
    assert Note.objects.values_list("title", "text").get() == ("Renamed", "Canary ink")


def test_limits_are_named(table, monkeypatch):
    table.gm.does("save_note", title="Full", text="a\r\n" * 24_999 + "aa")
    assert "50000" in table.gm.is_refused("save_note", title="Over", text="a" * 50_001)
    assert "Title" in table.gm.is_refused("save_note", title=" ", text="a")
    monkeypatch.setattr("campaign.story.notebook.writing.MAX_NOTES", 1)
    assert "at most 1 notes" in table.gm.is_refused("save_note", title="Second")


def test_only_the_gm_has_a_preview(table):
    def preview(person):
        return person.client.post(f"{person.home}note/preview", {"text": "**a**"})

    assert preview(table.gm).content == b"<p><strong>a</strong></p>\n"
    assert preview(table.ilan).status_code == 403


def test_search_ignores_case_and_accents_and_keeps_secrets(table):
    in_text = written(table, "Bestiaire", "L’Écho rôde")
    in_title = written(table, "Zone de l’écho", "Il rôde")
    written(table, "L’écho", "Il dort")
    table.gm.does("show_note", note=in_text, everyone=True)
    gm, ilan = table.gm, table.ilan
    assert notes_found(gm, ["l'echo", "zone"]) == [(in_title, "Zone de l’écho")]
    assert [pk for pk, _title in notes_found(gm, ["l'echo", "rode"])] == [in_text, in_title]
    assert notes_found(ilan, ["l'echo"]) == [(in_text, "Bestiaire")]
