"""Who has what was shown, and what is left once it is taken back."""

from uuid import uuid4

import pytest

from campaign.story.notebook import showing
from campaign.story.notebook.showing import Origin
from campaign.table.refusals import RefusalError
from tests.cast import playing, soup
from tests.story.notebook.showing import show, show_title, uploaded
from tests.table.watchers import OpenPage

INN, CRYPT = uuid4(), uuid4()


def texts(person, selector, **query):
    found = soup(person.get("part/notebook", **query)).select(selector)
    return [each.get_text(" ", strip=True) for each in found]


def clues(person, **query):
    return texts(person, ".clue .prose", **query)


def on_stage(person):
    stage = person.section("stage")
    return stage["title"], stage["passage"] and soup(stage["passage"]["html"]).text.strip()


def trace_of(person, page):
    pages = ("recap", "journal.md", "journal.csv", f"part/page?id={page}", "history?search=ink")
    fetched = (person.client.get(person.home + each).getvalue().decode() for each in pages)
    return person.everything() + "".join(fetched)


def test_a_private_passage_reaches_its_readers_and_nobody_else(table):
    cursor = table.ilan.cursor()
    page = show(table, "Canary *ink*", "Maëlle")
    assert (clues(table.maelle), on_stage(table.maelle)) == (["Canary ink"], ("", "Canary ink"))
    assert table.maelle.heard == "The GM shows something · Canary ink"
    assert len(table.maelle.finds("canary")) == 1
    assert "Only for Maëlle" in soup(table.gm.get()).select_one("#stage").text
    assert table.ilan.next_frame(cursor) is None
    assert "Canary" not in trace_of(table.ilan, page)
    assert "no longer available" in table.ilan.is_refused("share_clue", page=page)


def test_it_follows_the_character_and_everyone_includes_a_latecomer(table):
    show(table, "For all")
    show(table, "For her", "Maëlle")
    table.gm.does("reseat", creature=table.id("Maëlle"), player=table.ilan.id)
    assert clues(table.ilan) == ["For her", "For all"]
    assert clues(table.maelle) == clues(table.joins("Sacha")) == ["For all"]
    assert "For her" not in str(table.maelle.journal())


@pytest.mark.parametrize("way", ["take_back", "undo"])
def test_no_word_is_left_behind(table, way):
    page = show(table, "Canary ink", title="Canary letter")
    seq, left_open = table.gm.last_seq, OpenPage(table.ilan, fragments=["notebook?"])
    assert "Canary" in str(left_open.cards)
    done = table.gm.does(way, **({"entry": seq} if way == "undo" else {"page": page}))
    left_open.expect_same_as_a_fresh_load()
    assert "Canary" not in trace_of(table.ilan, page) + table.screen.everything()
    assert table.ilan.finds("canary") == []
    table.gm.does("undo", entry=done["seq"])
    left_open.expect_same_as_a_fresh_load()
    assert (clues(table.ilan), len(table.ilan.finds("canary"))) == (["Canary ink"], 1)


def test_showing_again_adds_readers_and_it_is_taken_back_from_one(table):
    origin = Origin(INN, "b1", INN)
    page = show(table, "A key", "Maëlle", "Noé", origin=origin)
    show(table, "A key", "Ilan", origin=origin)
    assert texts(table.gm, ".clue [name=creature]") == ["Maëlle", "Noé", "Ilan"]
    assert texts(table.maelle, ".clue small b") == ["Maëlle, Noé"]
    table.gm.does("take_back", page=page, creature=table.id("Maëlle"))
    assert (clues(table.maelle), clues(table.ilan)) == ([], ["A key"])
    with table.reading():
        assert showing.readership("b1").creatures == {table.id("Noé"), table.id("Ilan")}


def test_a_shared_clue_reaches_all_and_is_taken_back_with_its_source(table):
    page = show(table, "A key", "Maëlle")
    table.maelle.does("share_clue", page=page)
    assert clues(table.maelle) == clues(table.ilan) == ["A key"]
    assert table.ilan.heard == "Maëlle shares a clue · A key"
    assert table.maelle.is_refused("share_clue", page=page) == "Everyone has this already."
    assert "from all" in table.gm.is_refused("take_back", page=page, creature=table.id("Ilan"))
    table.gm.does("take_back", page=page)
    assert clues(table.maelle) == clues(table.ilan) == []


def test_a_picture_is_served_only_through_a_page_that_may_be_read(table):
    def status(person, page, **headers):
        return person.client.get(f"{person.home}shown/{page}/{key}", headers=headers).status_code

    key, other = uploaded(table), show(table, "No picture")
    page = show(table, "", "Maëlle", pictures=[key])
    cached = {"If-None-Match": f'"{key}"'}
    assert (status(table.maelle, page), status(table.maelle, page, **cached)) == (200, 304)
    assert status(table.maelle, other) == status(table.ilan, page) == 404
    assert status(table.stranger(), page) == 404
    table.gm.does("take_back", page=page)
    assert status(table.maelle, page, **cached) == 404


def test_only_a_title_shown_for_its_own_scene_says_where_a_clue_was(table):
    show(table, "Rain", origin=Origin(INN, "b1", INN))
    title = show_title(table, "The inn", origin=Origin(INN, "b0", INN))
    assert on_stage(table.ilan) == ("The inn", "Rain")
    show(table, "Bones", origin=Origin(CRYPT, "b3", CRYPT))
    assert texts(table.ilan, ".clue small") == ["Day 1", "The inn · day 1"]
    table.gm.does("take_back", page=title)
    assert "The inn" not in trace_of(table.ilan, title)


def test_a_new_scene_or_a_cleared_stage_leaves_the_notebook_whole(table):
    show(table, "Rain", origin=Origin(INN, "b1", INN))
    show_title(table, "The crypt", origin=Origin(CRYPT, "b2", CRYPT))
    assert on_stage(table.ilan) == ("The crypt", None)
    show(table, "Bones", "Maëlle")
    assert on_stage(table.ilan) == ("The crypt", None)
    table.gm.does("clear_stage")
    assert on_stage(table.maelle) == on_stage(table.gm) == ("", None)
    assert clues(table.maelle) == ["Bones", "Rain"]
    assert table.gm.is_refused("clear_stage") == "The stage is already empty."


def test_a_phone_gets_the_start_of_a_long_handout_and_only_the_backdrop_in_a_fight(table):
    page = show(table, "The tide rises. " * 100 + "The end.")
    assert "The end." not in table.ilan.get() + table.ilan.get("part/notebook")
    assert "The end." in table.ilan.get("part/page", id=page)
    assert len(table.ilan.finds("the end.")) == len(clues(table.ilan, search="the end.")) == 1
    table.gm.does("start_fight")
    (stage,) = soup(table.ilan.get()).select("#stage")
    assert stage.select(".land")
    assert "tide" not in stage.text


def test_the_notebook_is_paged_and_searched_without_accents(table):
    with playing(table.gm.seat) as play:
        for text in ("L’Écho rôde", *(f"Clue {number}" for number in range(11))):
            showing.show(play, text)
    assert clues(table.ilan) == [f"Clue {number}" for number in range(10, 0, -1)]
    assert clues(table.ilan, clues=2) == clues(table.ilan, clues=99) == ["Clue 0", "L’Écho rôde"]
    assert clues(table.ilan, search="RODE l'echo", clues=2) == ["L’Écho rôde"]


@pytest.mark.parametrize(
    ("text", "to", "cause"),
    [(" ", None, "nothing here"), ("A", [], "Choose who"), ("a" * 100_001, None, "100000")],
    ids=["empty", "nobody", "too long"],
)
def test_refusals_name_their_cause(table, text, to, cause):
    with pytest.raises(RefusalError, match=cause), playing(table.gm.seat) as play:
        showing.show(play, text, to=to)
