"""Story facts, and the branch of day 5."""

import pytest

from campaign.models import Camp
from campaign.story.facts.models import Fact

MET, UNMET = "Hollow may hold the cryogenics room", "never met the echo-echo"


@pytest.fixture
def gm(table):
    """Nobody starves while the days go by."""
    table.gm.does("set_options", hunger=False, thirst=False)
    return table.gm


def facts(gm):
    return gm.section("story")["facts"]


def suggestions(gm):
    return [fact["text"] for fact in facts(gm) if fact["suggested"]]


def test_a_fact_is_dated_and_can_be_forgotten(gm):
    gm.does("skip_time", amount=2, unit="hour")
    gm.does("note_fact", text="Noé left a sister on board")
    [fact] = facts(gm)
    assert fact["text"] == "Noé left a sister on board"
    assert "10:00" in fact["date"]
    forgotten = gm.does("put_fact_away", fact=fact["id"])
    assert facts(gm) == []
    assert "not at the table" in gm.is_refused("put_fact_away", fact=fact["id"])
    gm.does("undo", entry=forgotten["seq"])
    assert facts(gm) == [fact]


@pytest.mark.parametrize("text", ["", "  ", "x" * 501])
def test_a_fact_is_neither_empty_nor_endless(gm, text):
    assert "Something to remember" in gm.is_refused("note_fact", text=text)


def test_the_branch_comes_at_dawn_on_day_five(gm):
    gm.does("set_clock", day=5, time="05:00")
    gm.does("skip_time", amount=59, unit="minute")
    assert suggestions(gm) == []
    gm.does("skip_time", amount=1, unit="minute")
    [text] = suggestions(gm)
    assert UNMET in text


@pytest.mark.parametrize(("revealed", "expected"), [(True, MET), (False, UNMET)])
def test_the_echo_echo_is_met_once_it_is_revealed(gm, revealed, expected):
    gm.does("call_night", script="echo_echo")
    if revealed:
        gm.does("reveal_event")
    gm.does("dawn")
    gm.does("mark_milestone", milestone="ship_reached")
    [text] = suggestions(gm)
    assert expected in text


def test_retiring_it_is_not_meeting_it(gm):
    gm.does("retire_event", event="echo_echo", retired=True)
    gm.does("mark_milestone", milestone="ship_reached")
    assert UNMET in suggestions(gm)[0]


def test_the_branch_is_suggested_once(gm):
    gm.does("mark_milestone", milestone="ship_reached")
    assert gm.section("story")["milestones"] == []
    assert "already done" in gm.is_refused("mark_milestone", milestone="ship_reached")
    gm.does("put_fact_away", fact=facts(gm)[-1]["id"])
    gm.does("skip_time", amount=6, unit="day")
    assert suggestions(gm) == []
    assert [fact["is_branch"] for fact in facts(gm)] == [False, True]


def test_an_undone_branch_is_suggested_afresh(gm):
    gm.does("undo", entry=gm.does("mark_milestone", milestone="ship_reached")["seq"])
    assert facts(gm) == []
    gm.does("call_night", script="echo_echo")
    gm.does("reveal_event")
    gm.does("mark_milestone", milestone="ship_reached")
    assert MET in suggestions(gm)[0]


def test_an_unknown_milestone_is_refused(gm):
    assert "ship_reached" in gm.is_refused("mark_milestone", milestone="moon_reached")


def the_branch(table):
    return Fact.objects.get(campaign=table.campaign, archived=False, key="branch:echo_echo")


def on_day_five(table):
    table.gm.does("set_options", hunger=False, thirst=False)
    table.gm.does("skip_time", amount=4, unit="day")
    assert "never met" in the_branch(table).text["en"]
    table.gm.does("put_fact_away", fact=str(the_branch(table).pk))


def meet_it(table):
    table.gm.does("call_night", script="echo_echo")
    return table.gm.does("reveal_event")


def test_a_meeting_on_day_five_before_the_ship_turns_the_branch(table):
    on_day_five(table)
    meeting = meet_it(table)
    assert the_branch(table).text["en"].startswith("The party met")
    assert the_branch(table).suggested
    table.gm.does("undo", entry=meeting["seq"])
    assert "never met" in the_branch(table).text["en"]


def test_a_meeting_after_the_ship_leaves_the_branch_alone(table):
    on_day_five(table)
    table.gm.does("mark_milestone", milestone="ship_reached")
    meet_it(table)
    table.gm.does("skip_time", amount=1)
    assert "never met" in the_branch(table).text["en"]


@pytest.mark.parametrize("then", ["put_fact_away", "mark_milestone"])
def test_a_branch_stored_out_of_date_reads_true_at_once(table, then):
    on_day_five(table)
    Camp.objects.bulk_create([Camp(campaign=table.campaign, met=["echo_echo"])])
    table.gm.does("set_light", light="dim")  # So that the rows are read again.
    [text] = suggestions(table.gm)
    assert MET in text
    if then == "put_fact_away":
        table.gm.does(then, fact=str(the_branch(table).pk))
        assert suggestions(table.gm) == []
    else:
        table.gm.does(then, milestone="ship_reached")
    assert MET in the_branch(table).text["en"]
