"""The reading column: turning pages, searching, edits, and what an action costs it."""

import pytest

from campaign.story.playing import passages
from tests.cast import soup
from tests.combat.playing import answers
from tests.story.playing.column import Column, words_of
from tests.table.watchers import OpenPage

BOOK = """# The bell

## Village

### The inn

Ask [[Perrine]] for ale, or more ale. A DC 12 Insight check helps. Then go to [[The crypt]].

[[/if The bell rang]] The street is flooded.

## Tower

### The crypt

It is damp. %%The clé is under the slab.%% Force the door (DC 20 Strength).
"""


@pytest.fixture
def column(table):
    return Column(table, BOOK, level=3)


def turns(column):
    return [each.get("title") for each in column.page.select(".script-bar [data-turn]")]


def test_pages_turn_past_bare_chapters_and_links_lead_where_they_say(column, table):
    assert words_of(column.page.h2) == "The inn"
    assert turns(column) == [None, "The crypt"]
    assert column.chip("The crypt")["data-open-part"] == column.scene("The crypt").id
    column.presses("Perrine")  # Nobody has that name, so it offers to add her to the cast.
    assert column.chip("Perrine")["data-popup"].endswith(table.id("Perrine"))
    assert turns(column.turns_to("The crypt")) == ["The inn", None]
    assert "Tower · 2/2" in words_of(column.page.nav)


def test_the_search_finds_secrets_without_accents_in_every_adventure(column, table):
    first = column.part
    column.pastes("## Sequel\n\nAnother CLE opens it.")
    found = soup(table.gm.get("part/adventure-outline", part=first, search="cle")).select("button")
    assert [(each.b.text, each.mark.text) for each in found] == [
        ("The crypt", "clé"),
        ("Sequel", "CLE"),
    ]
    assert "Sequel" in words_of(soup(table.gm.get("part/adventure-outline", part=first)))
    for name in ("scene", "outline", "card"):
        assert table.ilan.client.get(f"{table.ilan.home}part/adventure-{name}").status_code == 404


def test_a_browser_with_no_choice_opens_where_play_has_got_to(column):
    column.turns_to("The crypt").shows("damp")
    column.part = "gone"
    assert words_of(column.page.h2) == "The crypt"


def test_a_title_has_its_own_tap_and_a_handout_leaves_out_what_does_not_apply(column, table):
    column.shows("The inn", "Show to all")
    assert "more ale" in table.ilan.heard
    assert not any(each in table.ilan.everything() for each in ("The inn", "flooded"))
    column.shows("The inn")
    assert "The inn" in table.ilan.heard
    assert "ruled-out" in column.passage("flooded")["class"]
    table.gm.does("note_fact", text="The bell rang")
    assert "ruled-out" not in column.passage("flooded")["class"]


def test_an_outcome_stays_with_its_phrase_through_an_edit(column, table):
    column.presses("Insight", "Ask only Ilan")
    answers(table.ilan, [10, 10])
    column.edits("The inn", "A DC 12 Insight", "Listen (DC 10 Perception) first. A DC 13 Insight")
    rolls = [each for each in column.chips if "DC" in each]
    assert rolls == ["DC 10 Perception → 11", "DC 13 Insight check 1 of 1"]


def test_a_showing_that_is_played_again_keeps_the_words_that_it_had(column, table):
    earlier = column.shows("flooded")
    column.shows("more ale")
    column.edits("The inn", "more ale", "poisoned ale")
    table.gm.does("undo", entry=earlier["seq"])
    received = table.ilan.everything()
    assert ("more ale" in received, "poisoned ale" in received) == (True, False)


def test_selected_words_become_a_button(column, table):
    passage = column.passage("ale")
    place = {"part": passage["data-part"], "block": passage["data-ids"]}
    table.gm.does("make_button", **place, words="ale", earlier=1, step="/check CON DC 10")
    assert "for ale, or more [[/check CON DC 10|ale]]." in column.text
    assert "ale CON DC 10 → 11" in column.chips
    assert "not in the passage" in table.gm.is_refused(
        "make_button", **place, words="wine", step="/time 1 h"
    )


def test_only_what_touches_the_open_scene_draws_it_again(column, table, monkeypatch):
    page = OpenPage(table.gm, tabs=[], fragments=[f"adventure-scene?part={column.part}"])
    elsewhere = Column(table)
    elsewhere.adventure = column.adventure
    roll, show = elsewhere.turns_to("The crypt").would_send("DC 20"), elsewhere.would_show("damp")
    here, drawn, read = column.would_send("Insight"), [], passages.resolved
    monkeypatch.setattr(passages, "resolved", lambda *both: drawn.append(1) or read(*both))
    an_hour = "skip_time", {"amount": 1, "unit": "hour"}
    for action, fields in (roll, show, ("start_fight", {}), ("end_fight", {}), an_hour):
        table.gm.does(action, **fields)
        assert "fragments" not in page.catch_up()
    assert drawn == []
    table.gm.does(here[0], **here[1])
    [sent] = page.catch_up()["fragments"]
    assert "Insight" in sent["html"]
    assert "flooded" not in sent["html"]
    page.expect_same_as_a_fresh_load()
