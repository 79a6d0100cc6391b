"""The notes that players write."""

from campaign.story.notebook.notes import readable_notes
from tests.cast import soup
from tests.story.notebook.examples import written
from tests.story.notebook.showing import show
from tests.story.playing.column import Column


def notes(person, within="", **query):
    found = soup(person.get("part/notebook", **query)).select(f"{within} .typed")
    return [each.text for each in found]


def test_a_hidden_note_is_its_writers_and_the_gm_s(table):
    typed = "I am 100%% sure <b>of it <!-- no"
    written(table.maelle, typed)
    cursor = table.ilan.cursor()
    hidden = written(table.maelle, "Canary", private=True)
    assert notes(table.maelle) == notes(table.gm) == ["Canary", typed]
    assert notes(table.ilan) == [typed]
    assert table.ilan.next_frame(cursor) is None
    assert "Canary" not in table.ilan.everything() + table.ilan.get("part/note", id=hidden)
    assert "The GM can read every note" in table.maelle.get("part/note", id=hidden)


def test_only_its_writer_changes_a_note_and_the_undo_button_skips_it(table):
    offered, note = table.gm.section("undo"), written(table.maelle, "Mine %%too")
    assert "not yours" in table.ilan.is_refused("remove_note", note=note)
    table.ilan.does("write_note", note=note, text="His")
    table.maelle.does("write_note", note=note, text="Hers")
    assert notes(table.ilan) == ["His", "Hers"]
    table.maelle.does("remove_note", note=note)
    assert (notes(table.ilan), table.gm.section("undo")) == (["His"], offered)
    table.maelle.does("write_note", note=note, text="Typed meanwhile")
    assert notes(table.ilan) == ["Typed meanwhile", "His"]


def test_the_second_of_two_devices_is_asked_before_it_overwrites(table):
    note = written(table.maelle, "Zero")
    form = soup(table.maelle.get("part/note", id=note)).form
    edit = {"note": note, "was": form["data-revision"]}
    table.maelle.does("write_note", text="One", **edit)
    assert "changed elsewhere" in table.maelle.is_refused("write_note", text="Two", **edit)
    assert notes(table.maelle) == ["One"]
    table.maelle.does("write_note", text="Two", anyway=True, **edit)
    assert notes(table.maelle) == ["Two"]


def test_a_note_stays_with_its_subject_and_gives_no_clue_away(table):
    page, dog = show(table, "Canary key", "Maëlle"), table.id("Prowler 1")
    table.gm.does("put_on_stage", creature=dog)
    written(table.maelle, "Rusty", about=page)
    written(table.ilan, "Méfiance", about=dog)
    assert notes(table.maelle, ".clue") == notes(table.maelle, ".clue", search="key") == ["Rusty"]
    assert notes(table.maelle, ".met", search="mefiance") == ["Méfiance"]
    assert notes(table.ilan) == ["Méfiance", "Rusty"]
    got = table.ilan.get("part/notebook") + table.ilan.get("part/note", about=page)
    assert "Canary" not in got
    assert page not in got
    table.gm.does("take_back", page=page)
    assert notes(table.maelle) == ["Méfiance", "Rusty"]


def test_notes_follow_a_player_whose_seats_are_joined(table):
    newcomer = table.joins("Sacha")
    written(newcomer, "From my new phone", private=True)
    table.gm.does("join_seats", player=newcomer.id, former=table.maelle.id)
    with table.maelle.looking() as view:
        assert [each.typed for each in readable_notes(view.seat)] == ["From my new phone"]


def test_limits_are_named(table, monkeypatch):
    table.ilan.does("write_note", text="a\r\n" * 2499 + "aa")
    assert "5000" in table.ilan.is_refused("write_note", text="a" * 5001)
    assert "required" in table.ilan.is_refused("write_note", text=" ")
    monkeypatch.setattr("campaign.story.notebook.notes.MAX_NOTES", 1)
    assert "at most 1 notes" in table.ilan.is_refused("write_note", text="Second")


def test_a_clue_and_its_note_stay_together_when_the_past_changes(table):
    earlier = table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=1, way="lose")["seq"]
    column = Column(table, "# Inn\n\nA wet key.")
    block = column.block("wet key")
    table.gm.does("show_block", part=column.part, block=block.id, creatures=[table.id("Maëlle")])
    page = table.maelle.section("stage")["passage"]["id"]
    table.maelle.does("share_clue", page=page)
    written(table.maelle, "Rusty", about=page)
    column.edits("Inn", "wet key", "wet Canary key")
    table.gm.does("undo", entry=earlier)
    assert notes(table.maelle, ".clue") == ["Rusty"]
    got = table.ilan.get("part/notebook")
    assert ("A wet key." in got, "Canary" in got) == (True, False)


def test_undoing_the_edit_that_hid_a_note_does_not_publish_its_later_words(table):
    note = written(table.maelle, "Open")
    hid = table.maelle.does("write_note", note=note, text="Open", private=True)["seq"]
    table.maelle.does("write_note", note=note, text="Canary", private=True)
    table.gm.does("undo", entry=hid)
    assert (notes(table.maelle), notes(table.ilan)) == (["Canary"], [])
