"""Release 0.1.0's notes become scenes, and its handouts pages. A database goes the same way."""

from campaign.story.adventures.models import Part
from rules.hidden_text import split_hidden
from tests.archive.archives import comes_back, edited, imported
from tests.archive.test_later_releases import VERSION_1
from tests.cast import soup

LETTER = "---\nforger: Canary\n---\nCome at dusk. %%Canary trap%%"


def scenes():
    return list(Part.objects.filter(archived=False, adventure__title="Notes").order_by("rank"))


def chart():
    return Part.objects.get(title__in=["Chart", "Letter"])


def handouts(person):
    return [each.text for each in soup(person.get("part/notebook")).select(".clue h4")]


def entry(gm, kind):
    return gm.seat.campaign.entries.get(kind=kind).seq


def test_a_handout_keeps_its_readers_and_its_picture_and_can_be_undone(db):
    gm = imported(VERSION_1)
    maelle, ilan = comes_back(gm, "Maëlle"), comes_back(gm, "Ilan")
    assert chart().source.startswith("# Chart\n\nPsst, the ford ![](picture-")
    scene = soup(gm.get("part/adventure-scene", part=chart().pk))
    assert gm.client.get(gm.home + scene.img["src"]).status_code == 200
    assert (handouts(maelle), handouts(ilan)) == (["Chart"], [])
    picture = soup(maelle.get("part/notebook")).select_one(".clue img")["src"]
    assert [it.client.get(it.home + picture).status_code for it in (maelle, ilan)] == [200, 404]
    assert {"Note saved: Chart", "Handout: Chart · Maëlle"} <= {it["text"] for it in gm.journal()}

    undone = gm.does("undo", entry=entry(gm, "handout"))["seq"]
    assert handouts(maelle) == []
    gm.does("undo", entry=undone)
    assert handouts(maelle) == ["Chart"]
    gm.does("undo", entry=entry(gm, "note_saved"))
    assert chart() not in scenes()
    assert "Psst, the ford" not in gm.get("part/adventure-scene")


def test_hidden_parts_stay_hidden_each_language_is_kept_and_an_edit_can_be_undone(db):
    def rewritten(notes):
        [note] = (each for each in notes if each["title"] == "Chart")
        note |= {
            "title": {"en": "Letter", "fr": "Lettre"},
            "text": {"en": LETTER, "fr": "Venez au crépuscule."},
        }

    def as_an_edit(entries):
        [saved] = (each for each in entries if each["kind"] == "note_saved")
        saved["changes"][0]["fields"] = {"text": ["A draft", LETTER], "revision": ["a", "b"]}

    gm = imported(edited(edited(VERSION_1, "note", rewritten), "entry", as_an_edit))
    english, french = (each.source for each in scenes() if each.title in ("Letter", "Lettre"))
    assert split_hidden(english).shown.split() == ["#", "Letter", "Come", "at", "dusk."]
    assert ("forger: Canary" in english, "%%Canary trap%%" in english) == (True, True)
    assert french == "# Lettre\n\nVenez au crépuscule.\n\n"
    maelle = comes_back(gm, "Maëlle")
    assert "Canary" not in maelle.everything()
    read = maelle.client.get(f"{maelle.home}part/notebook", headers={"Accept-Language": "fr"})
    assert "Venez au crépuscule." in read.content.decode()

    gm.does("undo", entry=entry(gm, "note_saved"))
    assert chart().source == "# Letter\n\nA draft\n\n"


def test_undoing_the_removal_of_a_note_gives_it_back_to_its_readers(db):
    def removed(notes):
        next(each for each in notes if each["title"] == "Chart")["archived"] = True

    def as_a_removal(entries):
        [saved] = (each for each in entries if each["kind"] == "note_saved")
        [later] = (each for each in entries if each["kind"] == "handout")
        removal = saved["changes"][0] | {"fields": {"archived": [False, True]}}
        saved["changes"], later["changes"] = [*saved["changes"], *later["changes"]], [removal]

    gm = imported(edited(edited(VERSION_1, "note", removed), "entry", as_a_removal))
    maelle = comes_back(gm, "Maëlle")
    assert handouts(maelle) == []
    gm.does("undo", entry=entry(gm, "handout"))
    assert handouts(maelle) == ["Chart"]
