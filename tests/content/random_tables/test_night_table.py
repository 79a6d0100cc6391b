"""One of the GM's tables in place of the weighted night events."""

import pytest

from campaign.models import Camp, OwnContent
from tests.cast import game_state, sole
from tests.content.random_tables.examples import shelve, table_of


def choose(table, *rows, **more):
    shelve(table, table_of("Omens", *rows, **more))
    table.gm.does("choose_night_table", table="omens")


def tonight(table, *faces):
    table.gm.does("call_night", faces=list(faces))
    return sole(Camp, table).event


@pytest.mark.parametrize("row", ["anemone_hive", "la ruche-anemone.", "[[The Anemone Hive]]"])
def test_a_row_that_names_an_event_plays_it(table, row):
    choose(table, "Rain", row)
    assert tonight(table, 5, 2) == "anemone_hive"
    assert "neither" not in table.gm.heard


def test_up_to_four_the_table_is_not_drawn(table):
    choose(table, "Rain", no_repeat=True)
    assert tonight(table, 4) == ""
    assert table.gm.section("tables")["all"][0]["drawn"] == 0


def test_any_other_row_is_a_text_to_reveal(table):
    choose(table, "Rain", {"en": "[[1d4]] owls stare", "fr": "[[1d4]] hiboux"})
    tonight(table, 6, 2, 3)
    assert table.gm.section("camp")["event"]["aloud"] == "3 owls stare"
    assert not table.gm.section("camp")["event_gone"]
    assert [word for word in ("owls stare", "mens") if word in table.ilan.everything()] == []
    table.gm.does("reveal_event")
    assert table.ilan.section("camp")["event"]["aloud"] == "3 owls stare"
    assert table.ilan.journal("fr")[-1]["text"].endswith("3 hiboux")
    assert "Omens" not in table.ilan.everything()
    table.gm.does("close_event", retire=True)
    table.gm.does("dawn")
    camp = sole(Camp, table)
    assert (camp.event, camp.drawn_text, camp.met, camp.retired) == ("", "", [], [])


def test_players_cannot_tell_it_from_a_quiet_night(table):
    choose(table, "Owls", no_repeat=True)
    table.gm.does("make_camp")
    before, seen = game_state(table), []
    for face in (1, 6):
        entry = table.gm.does("call_night", faces=[face])["seq"]
        seen.append((table.ilan.view | {"seq": 0}, table.ilan.heard))
        table.gm.does("undo", entry=entry)
        assert game_state(table) == before
    assert seen[0] == seen[1]


def test_a_retired_event_is_out_of_the_table_even_when_nested(table):
    shelve(table, table_of("Beasts", "The echo-echo hunts", "The giant hermit crabs"))
    choose(table, "The anemone hive", "[[Beasts]]")
    for event in ("anemone_hive", "echo_echo"):
        table.gm.does("retire_event", event=event, retired=True)
    assert tonight(table, 5, 1, 2, 1, 2) == "hermit_crabs"


@pytest.mark.parametrize("row", ["Owls", "[[Beasts]]"])
def test_an_empty_table_gives_a_quiet_night_and_says_why(table, row):
    shelve(table, table_of("Beasts", "Owls", no_repeat=True))
    choose(table, row, no_repeat=row == "Owls")
    table.gm.does("draw_table", table="omens", audience="blind")
    assert tonight(table, 6) == ""
    assert "A quiet night" in table.gm.heard
    assert "is empty" in table.gm.heard


@pytest.mark.parametrize("removed", [True, False])
def test_without_its_table_the_night_goes_back_to_the_events(table, removed):
    choose(table, "Owls")
    if removed:
        OwnContent.objects.update(archived=True)
    else:
        table.gm.does("choose_night_table", table="")
    assert tonight(table, 5, 1) == "hermit_crabs"
