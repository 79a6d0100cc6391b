"""Every registered action: live screens, permissions, secrets, retries, replay and undo."""

import json
import re

import pytest
from django.db import connection

from campaign.models import Camp
from campaign.table.actions import ACTIONS
from tests.cast import Person, Table, game_state, sole, soup
from tests.snapshots import built_once
from tests.table.examples import EXAMPLES, declared
from tests.table.memory import expect_memory_to_equal_the_database, queries_of_the_game
from tests.table.planted import CONFIDED, ECHO_ECHO, plant_secrets
from tests.table.replays import as_a_browser_posts, expect_a_replay_to_change_nothing
from tests.table.watchers import OpenPage, OpenView

# Without --slow, the first example of each action.
CASES = [
    pytest.param(name, example, id=f"{name}-{number}", marks=[pytest.mark.slow] * (number > 0))
    for name, examples in EXAMPLES.items()
    for number, example in enumerate(examples)
]

# Who may do what, written apart from the registry.
PLAYERS_ONLY = {"make_character", "name_myself", "release_character", "take_character"}
ANYONE = {
    *declared("ANYONE"),
    *("add_item", "add_skill", "adjust_hp", "attack", "check", "edit_item", "edit_sheet"),
    *("edit_skill", "roll", "say", "set_portrait"),
    *("answer_prompt", "delay_turn", "give_order", "leave_fight", "move_item", "next_turn"),
    *("release_spell", "remedy_status", "roll_loot", "set_damage_type", "start_duel"),
    *("take_loot", "use_item"),
    *("ask_pause", "chat", "send_sign", "send_sketch"),
    "adjust_counter",
    *("clear_marks", "draw_freehand", "erase_marks", "place_area"),
    "move_token",
    "use_door",
    *("choose_watch", "light_torch", "take_meal", "take_way", "use_decoy"),
}
# Undoing one of these also takes back the action that it follows: its example's last.
FOLLOWERS = declared("FOLLOWERS") | {"answer_for_all", "answer_prompt", "decide"}
OUTSIDE_UNDO = PLAYERS_ONLY - {"make_character"} | {
    *("answer_claim", "lock_table", "remove_player", "rename_campaign"),
    *("join_seats", "renew_invitation", "reseat"),
    *("ask_pause", "end_pause"),
    *("clear_screen", "close_screen", "open_screen", "renew_screen"),
    *declared("OUTSIDE_UNDO"),
}
PLAYERS_ONLY |= declared("PLAYERS_ONLY")
# No other action makes a query, and no view does.
READ_ARCHIVED_ROWS = declared("READ_ARCHIVED_ROWS") | {"change_core", "correct", "undo"}
ENDS_THE_SCREEN = {"close_screen", "remove_player", "renew_screen"}
OWNED_ROWS = {"affliction", "creature", "item", "prompt", "skill"}


@built_once
def table_with_secrets():
    table = Table()
    table.secrets = [*plant_secrets(table), table.screen.code]
    table.other_gm = table.stranger()
    return table


@pytest.fixture
def table(db):
    return table_with_secrets()


def set_the_scene(table, example, monkeypatch):
    """Who acts, with what fields, and the state before the scene's last action."""
    states, does = [None], Person.does

    def watched(person, action, **fields):
        states.append(game_state(table))
        return does(person, action, **fields)

    with monkeypatch.context() as patched:
        patched.setattr(Person, "does", watched)
        return *example(table), states[-1]


def test_every_action_has_an_example():
    assert {name for name, examples in EXAMPLES.items() if examples} == set(ACTIONS)


@pytest.mark.every_case
@pytest.mark.parametrize(("name", "example"), CASES)
def test_action(table, name, example, monkeypatch):
    scene = set_the_scene(table, example, monkeypatch)
    # No engine changes what is shown, so PostgreSQL is spared that part.
    people = (table.ilan, table.gm) if connection.vendor == "sqlite" else ()
    play_and_undo(table, name, *scene, {person: OpenView(person) for person in people})


@pytest.mark.slow
@pytest.mark.skipif(connection.vendor != "sqlite", reason="no engine changes a page")
@pytest.mark.parametrize(("name", "example"), CASES)
def test_whole_pages_of_every_seat(table, name, example, monkeypatch):
    scene = set_the_scene(table, example, monkeypatch)
    people = [table.ilan, table.maelle, table.gm, *[table.screen] * (name not in ENDS_THE_SCREEN)]
    pages = {person: OpenPage(person, polling=person is table.ilan) for person in people}
    play_and_undo(table, name, *scene, pages)


@pytest.mark.slow
@pytest.mark.skipif(connection.vendor != "sqlite", reason="no engine changes a form")
@pytest.mark.parametrize("name", EXAMPLES)
def test_a_correction_left_untouched_changes_nothing(table, name):
    actor, fields = EXAMPLES[name][0](table)
    start = table.gm.last_seq
    actor.does(name, **fields)
    done = game_state(table)
    for entry in table.campaign.entries.filter(seq__gt=start).exclude(replay={}):
        form = soup(table.gm.get("part/correction", entry=entry.seq)).form
        sent = as_a_browser_posts(form)
        answer = table.gm.client.post(f"{table.gm.home}act/correct", sent).json()
        assert [each["kind"] for each in answer.get("entries", ())] == ["corrected"], answer
        assert game_state(table) == done


def play_and_undo(table, name, actor, fields, earlier, watchers):
    secrets = table.secrets
    if "echo_echo" in sole(Camp, table).met:
        secrets = [secret for secret in secrets if secret not in ECHO_ECHO]
    players = {person: each for person, each in watchers.items() if person is not table.gm}
    entries = table.campaign.entries

    before, entries_before = game_state(table), entries.count()
    expect_others_to_be_refused(table, name, actor, fields)
    assert (game_state(table), entries.count()) == (before, entries_before)

    start = table.gm.last_seq
    with queries_of_the_game() as queries:
        answer = actor.does(name, once="once", **fields)
    assert queries == [] or name in READ_ARCHIVED_ROWS
    done, entries_done = game_state(table), entries.count()
    assert entries_done > entries_before
    assert actor.does(name, once="once", **fields) == answer
    assert (game_state(table), entries.count()) == (done, entries_done)
    with queries_of_the_game() as queries:
        for watcher in watchers.values():
            watcher.expect_same_as_a_fresh_load()
    assert queries == []
    expect_memory_to_equal_the_database(table)
    expect_a_replay_to_change_nothing(table, start)
    for watcher in players.values():
        watcher.look_everywhere()

    last = entries.latest("seq").seq
    if name in OUTSIDE_UNDO:
        assert done == before
        assert "cannot be undone" in table.gm.is_refused("undo", entry=last)
    else:
        table.gm.does("undo", entry=last)
        assert game_state(table) == (earlier if name in FOLLOWERS else before)
        for watcher in watchers.values():
            watcher.expect_same_as_a_fresh_load()

    for person, watcher in players.items():
        received, unknown = watcher.received, [*secrets]
        if person is table.screen:
            unknown.append(table.campaign.join_code)
        else:
            answers = [person.journal("fr"), answer if actor is person else {}]
            received += json.dumps(answers, ensure_ascii=False)
        if person is not table.maelle:
            unknown.append(CONFIDED)
        assert [secret for secret in unknown if secret in received] == []


def expect_others_to_be_refused(table, name, actor, fields):
    forbidden = [table.gm] if name in PLAYERS_ONLY else [] if name in ANYONE else [table.ilan]
    for person in forbidden:
        assert person.tries(name, **fields).status_code == 403
    if actor is table.maelle and OWNED_ROWS & set(fields):
        assert "not yours" in table.ilan.is_refused(name, **fields)

    stranger = table.other_gm
    answer = stranger.tries(name, **fields)  # With no row named, it acts on its own table.
    if re.search("[0-9a-f-]{36}", str(fields)):
        assert answer.status_code in (400, 403)
    assert stranger.client.post(f"{table.gm.home}act/{name}", fields).status_code == 401
    assert table.ilan.client.post(f"{table.gm.home}act/{name}", fields).status_code == 401
    watching = f"{table.gm.home}watch/{table.ilan.id}/act/{name}"
    assert table.gm.client.post(watching, fields).status_code == 403


@pytest.mark.parametrize("seat", ["gm", "maelle", "screen"])
def test_a_page_just_loaded_is_sent_nothing(table, seat):
    person = getattr(table, seat)
    assert person.get("poll", cursor=soup(person.get()).body["data-cursor"]) == "{}"


def test_the_planted_secrets_do_reach_the_gm(table):
    """Otherwise the test above would prove nothing."""
    seen = table.gm.everything()
    table.gm.does("call_night", script="hermit_crabs")
    seen += table.gm.get()
    assert [secret for secret in table.secrets if secret not in seen] == [table.gm.token]
    assert CONFIDED in table.maelle.everything()
