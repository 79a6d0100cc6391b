"""The Story tab keeps count, so that the GM need not remember who failed."""

import pytest

from campaign.table.frames import Cursor
from tests.cast import soup
from tests.story.long_journal import push_out_of_memory
from tests.table.memory import queries_of_the_game

PASSES, FAILS = [9, 10], [1, 2]


def answers(story, faces):
    (prompt,) = story.gm.section("prompts")
    return story.gm.does("answer_prompt", prompt=prompt["id"], faces=faces)


def cross_the_roots(story, *, ilan, maelle):
    """Maëlle has a phone, so her roll comes after those of Ilan, Sacha and Noé."""
    story.skips_to("The marsh")
    story.taps("Cross by the roots", faces=[*ilan, *PASSES, *PASSES])
    assert story.urged == "Who slips into the water?"
    answers(story, maelle)


def test_each_one_who_failed_is_lit_until_tapped(story):
    cross_the_roots(story, ilan=FAILS, maelle=FAILS)

    def lit():
        return [each.text for each in soup(story.gm.get(tab="story")).select(".cue .main")]

    assert lit() == ["Maëlle", "Ilan"]
    story.taps("Who slips into the water?", "Ilan")
    assert lit() == ["Maëlle"]
    last = story.taps("Who slips into the water?", "Maëlle")
    assert lit() == ["Walk all day"]
    story.gm.does("undo", entry=last["entries"][0]["seq"])
    assert lit() == ["Maëlle"]


def test_old_rolls_still_count_with_no_query_at_each_action(story):
    cross_the_roots(story, ilan=FAILS, maelle=PASSES)
    push_out_of_memory(story)
    before = story.gm.section("scenes")
    assert ["Ilan"] in [cue["awaited"] for cue in before["current"]["cues"]]
    with queries_of_the_game() as made:
        story.gm.does("say", text="Well?")
        assert story.gm.section("scenes") == before
    assert made == []


def test_nobody_slips_when_all_pass(story):
    cross_the_roots(story, ilan=PASSES, maelle=PASSES)
    assert story.urged == "Walk all day"


@pytest.mark.parametrize(
    ("last", "then"), [(PASSES, "finish"), (FAILS, "Hollow fights")], ids=["won", "lost"]
)
def test_hollow_is_spoken_to_until_two_successes_or_two_failures(story, last, then):
    story.skips_to("Cryogenics")
    for faces in (FAILS, PASSES):
        story.taps("Who speaks to him?", "Noé", faces=faces)
        assert story.urged == "Who speaks to him?"
    story.taps("Who speaks to him?", "Sacha", faces=last)
    rolls = story.cue("Who speaks to him?")["rolls"]
    expected = [("Noé", False), ("Noé", True), ("Sacha", last == PASSES)]
    assert [(roll["who"], roll["passed"]) for roll in rolls] == expected
    assert story.urged == then


def test_the_story_does_not_end_before_its_ending_is_chosen(story):
    story.skips_to("High tide")
    story.gm.does("read_scene", scene=story.scene["id"])
    assert story.urged == "choice"
    story.taps("Hollow fell")
    assert story.urged == "finish"


def test_whoever_fails_the_climb_falls(story):
    story.skips_to("The sinkhole")
    story.taps("Climb down the last stretch", faces=[*PASSES, *PASSES, *FAILS])
    answers(story, PASSES)
    assert story.cue("Who falls?")["awaited"] == ["Noé"]
    story.taps("Who falls?", "Noé", faces=[4])
    assert (story.party.get(name="Noé").hp, story.urged) == (12 - 4, "Who dives?")


def test_a_roll_that_changes_nothing_else_reaches_the_open_page(story):
    story.skips_to("Cryogenics")
    story.taps("Who speaks to him?", "Noé", faces=PASSES)
    cursor = Cursor()
    story.gm.next_frame(cursor)
    story.taps("Who speaks to him?", "Sacha", faces=FAILS)
    panels = soup(story.gm.next_frame(cursor)["panels"])
    assert panels.select_one(".cue .sum").text.split() == [
        "Noé",
        "Success",
        "·",
        "Sacha",
        "Failure",
    ]
