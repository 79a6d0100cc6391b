"""Reading a scene, playing its cues, and moving on."""

from tests.cast import game_state
from tests.story.scenes.examples import FALL, write_scene

CHOSEN_FALL = {"action": "fall", "fields": {"creatures": "@chosen", "metres": 3}}
NOTE = {"action": "note_fact", "fields": {"text": "Noted"}}


def current(table):
    return table.gm.section("scenes")["current"]


def test_each_seat_reads_the_text_once_in_its_own_language(table):
    scene = write_scene(table, aloud={"en": "The path narrows.", "fr": "Le sentier rétrécit."})
    assert "The path narrows." not in table.ilan.everything()
    table.gm.does("read_scene", scene=scene)
    assert "The path narrows." in table.ilan.heard
    assert "Le sentier rétrécit." in table.ilan.journal("fr")[-1]["text"]
    assert "already revealed" in table.gm.is_refused("read_scene", scene=scene)


def test_the_text_comes_first_then_each_cue_that_is_not_optional(table):
    scene = write_scene(table, NOTE, NOTE | {"optional": True}, NOTE)
    urged = [current(table)["next"]]
    for action, fields in [("read_scene", {}), ("play_cue", {"cue": 0}), ("play_cue", {"cue": 2})]:
        table.gm.does(action, scene=scene, **fields)
        urged.append(current(table)["next"])
    assert urged == ["read", 0, 2, "finish"]


def test_a_cue_that_was_stepped_over_is_still_offered_but_not_urged(table):
    table.gm.does("play_cue", scene=write_scene(table, NOTE, NOTE), cue=1)
    assert (current(table)["next"], current(table)["cues"][0]["ready"]) == ("finish", True)


def test_a_cue_plays_once_on_those_present(table):
    scene = write_scene(table, FALL)
    table.gm.does("set_absent", creature=table.id("Sacha"), absent=True)
    table.gm.does("play_cue", scene=scene, cue=0, faces=[1, 2, 3])
    assert [table.hp(name) for name in ("Maëlle", "Ilan", "Sacha", "Noé")] == [17, 13, 16, 9]
    assert "already done" in table.gm.is_refused("play_cue", scene=scene, cue=0)
    assert "no such step" in table.gm.is_refused("play_cue", scene=scene, cue=1)


def test_a_cue_that_asks_who_takes_anyone_present_in_turn(table):
    cue = {"scene": write_scene(table, CHOSEN_FALL), "cue": 0}
    table.gm.does("set_absent", creature=table.id("Sacha"), absent=True)
    assert "Choose a character" in table.gm.is_refused("play_cue", **cue)
    assert "not at the table" in table.gm.is_refused("play_cue", creature=table.id("Sacha"), **cue)
    for name in ("Ilan", "Noé"):
        table.gm.does("play_cue", creature=table.id(name), faces=[4], **cue)
    assert [table.hp(name) for name in ("Maëlle", "Ilan", "Noé")] == [18, 11, 8]


def test_a_refused_cue_leaves_nothing_behind(table):
    scene = write_scene(table, FALL | {"first": [NOTE]})
    table.gm.does("set_options", hazards=False)
    before = game_state(table)
    assert "switched off" in table.gm.is_refused("play_cue", scene=scene, cue=0)
    assert game_state(table) == before


def test_a_cue_asks_for_real_dice(table):
    answer = table.gm.tries("play_cue", scene=write_scene(table, FALL), cue=0, faces=[]).json()
    assert (answer["needs"], answer["asking"]) == ({"count": 1, "sides": 6}, "Maëlle")
    assert not current(table)["cues"][0]["played"]


def test_correcting_its_roll_leaves_a_cue_played(table):
    cue = {"scene": write_scene(table, CHOSEN_FALL), "cue": 0, "creature": table.id("Ilan")}
    entries = table.gm.does("play_cue", faces=[6], **cue)["entries"]
    fall = next(entry["seq"] for entry in entries if entry["kind"] == "fall")
    table.gm.does("correct", entry=fall, dice=[2])
    assert (table.hp("Ilan"), current(table)["cues"][0]["played"]) == (13, True)


def test_a_scene_is_finished_and_gone_back_to(table):
    scene = write_scene(table)
    table.gm.does("finish_scene", scene=scene, done=True)
    assert current(table) is None
    assert "already done" in table.gm.is_refused("finish_scene", scene=scene, done=True)
    table.gm.does("finish_scene", scene=scene, done=False)
    assert current(table)["id"] == scene
