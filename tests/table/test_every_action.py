"""Every registered action: live screens, permissions, secrets, retries and undo."""

import json
import re

import pytest
from django.db import connection
from django.utils import translation

from campaign.models import Camp, Entry
from campaign.table import presence
from campaign.table.actions import ACTIONS
from campaign.table.frames import Cursor, next_frame
from tests.cast import Person, game_state, soup
from tests.combat.fights import prompt
from tests.table.examples import EXAMPLES, SECRET_ENEMY

CASES = [
    pytest.param(name, example, id=f"{name}-{number}")
    for name, examples in EXAMPLES.items()
    for number, example in enumerate(examples)
]

# Who may do what, written apart from the registry.
PLAYERS_ONLY = {"make_character", "name_myself", "release_character", "take_character"}
ANYONE = {
    *("add_item", "add_skill", "adjust_hp", "attack", "check", "edit_item", "edit_sheet"),
    *("edit_skill", "roll", "say", "set_portrait"),
    *("answer_prompt", "delay_turn", "give_order", "leave_fight", "move_item", "next_turn"),
    *("release_spell", "remedy_status", "roll_loot", "set_damage_type", "start_duel"),
    *("take_loot", "use_item"),
    *("ask_pause", "send_sign", "send_sketch"),
    "adjust_counter",
    *("clear_marks", "draw_freehand", "erase_marks", "place_area"),
    "move_token",
    "use_door",
    *("choose_watch", "light_torch", "take_meal", "take_way", "use_decoy"),
}
# Undoing one of these also takes back the action that it follows: its example's last.
FOLLOWERS = {"answer_for_all", "answer_prompt", "correct", "decide"}
# What Maëlle may know, and Ilan may not.
CONFIDED = "Psst"
# A secret until the GM reveals it.
ECHO_ECHO = ("echo-echo", "echo_echo")
OUTSIDE_UNDO = PLAYERS_ONLY - {"make_character"} | {
    *("answer_claim", "lock_table", "remove_player", "rename_campaign"),
    *("renew_invitation", "reseat"),
    *("ask_pause", "end_pause"),
    *("clear_screen", "close_screen", "open_screen", "renew_screen"),
}
ENDS_THE_SCREEN = {"close_screen", "renew_screen"}


class OpenPage:
    """A page left open, which applies frames as the browser does."""

    def __init__(self, person, *, polling):
        self.person, self.polling = person, polling
        self.received, self.online = "", []
        self.shown, cursor = self.load()
        self.cursor = Cursor.parse(cursor)
        assert not self.catch_up()

    def load(self):
        html = self.person.get()
        self.received += html if self.person.seat.is_screen else ""
        page = soup(html)
        shown = {each["id"]: each.decode_contents() for each in page.select(".panel")}
        shown |= {int(each["data-seq"]): str(each) for each in page.select("#feed .entry")}
        return shown | self.fragments(), page.body["data-cursor"]

    def fragments(self):
        return {} if self.person.seat.is_screen else {"attack": self.person.get("part/attack")}

    def catch_up(self):
        if self.polling:
            frame = json.loads(self.person.get("poll", cursor=str(self.cursor)))
            self.cursor = Cursor.parse(frame.get("cursor", str(self.cursor)))
        else:
            seat = self.person.seat_now()
            was_online, self.online = self.online, presence.online(seat.campaign_id)
            with translation.override("en"):
                frame = next_frame(seat, self.cursor, thorough=self.online != was_online) or {}
        self.received += json.dumps(frame, ensure_ascii=False)
        for partial in soup(frame.get("panels", "")).select("hx-partial"):
            self.shown[partial["hx-target"][1:]] = partial.decode_contents()
        self.shown |= self.fragments() if frame.get("refetch") else {}
        for card in soup("".join(frame.get("cards", []))).select(".entry"):
            self.shown[int(card["data-seq"])] = str(card)
        return frame

    def expect_same_as_a_fresh_load(self):
        self.catch_up()
        shown, cursor = self.load()
        assert {name: html for name, html in shown.items() if self.shown.get(name) != html} == {}
        assert (self.shown.keys(), str(self.cursor)) == (shown.keys(), cursor)


def plant_secrets(table):
    gm = table.gm
    gm.does("edit_sheet", creature=table.id(SECRET_ENEMY), notes="Canary", concept="Canary")
    gm.does("edit_sheet", creature=table.id("Prowler 1"), notes="Canary", hp_max=7919)
    gm.does("edit_sheet", creature=table.id("Maëlle"), gm_notes="Canary")
    gm.does("edit_sheet", creature=table.id("Sacha"), notes="Canary")
    gm.does("retire_event", event="anemone_hive", retired=True)
    gm.does("retire_event", event="anemone_hive", retired=False)
    secret_status = table.afflict("Maëlle", "anosmic", cause="Canary", secret=True)
    table.campaign.refresh_from_db()
    return [
        *plant_secrets_of_combat(table),
        *plant_secrets_of_the_journey(table),
        *("Canary", "Anosmic", "anosmic", "/ 7919", ": 7919", "Hunts in threes", secret_status),
        *(SECRET_ENEMY, table.id(SECRET_ENEMY), *ECHO_ECHO, "anemone", "trampled"),
        *(table.campaign.invite_token, gm.token),
    ]


def plant_secrets_of_combat(table):
    gm, hollow, lurker = table.gm, table.id("Hollow"), table.id(SECRET_ENEMY)
    gm.does("add_item", creature=lurker, name="Canary fang", kind="melee")
    gm.does("add_skill", creature=lurker, name="Canary stalking", ability="agi")
    gm.does("prepare_encounter", name="Canary lair", enemies=[hollow])
    gm.does("prepare_loot", name="Canary hoard", items="Canary pearl")
    # Nobody may know of the duel for Sacha's mind, and only Maëlle of the one for hers.
    duel = {"attacker": hollow, "why": "Canary", "bonus": 1}
    gm.does("start_duel", victim=table.id("Sacha"), audience="blind", faces=[9, 9, 1, 1], **duel)
    verdict = prompt(gm)
    gm.does("start_duel", victim=table.id("Maëlle"), audience="gm", faces=[9, 9], **duel)
    answer = {"prompt": prompt(table.maelle), "why": CONFIDED, "bonus": 1, "faces": [1, 1]}
    table.maelle.does("answer_prompt", **answer)
    gm.does("decide", prompt=prompt(gm), decision="confirm")
    gm.does("give_order", creature=table.id("Maëlle"), text=f"{CONFIDED}: lead them astray")
    hoard, encounters = gm.section("loot")[-1], gm.section("encounters")
    ids = [hollow, verdict, hoard["id"], hoard["finds"][0]["id"], *(e["id"] for e in encounters)]
    return ["Hollow", "Attacks minds", "Ambush at the ford", "mind of Sacha", *ids]


def plant_secrets_of_the_journey(table):
    gm, noe = table.gm, table.id("Noé")
    # The slowest disease, so that its symptoms stop no example's clock.
    gm.does("risk_contagion", creatures=[noe], disease="glass_lung", certain=True)
    gm.does("set_dose", creature=noe, dose=7717.3)
    gm.does("note_fact", text="Canary debt")
    return ["Glass lung", "glass_lung", "7717.3"]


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


@pytest.mark.parametrize(("name", "example"), CASES)
def test_action(table, name, example, monkeypatch):
    screen, secrets = table.screen, [*plant_secrets(table), table.screen.code]
    actor, fields, earlier = set_the_scene(table, example, monkeypatch)
    if "echo_echo" in Camp.of(table.campaign.pk).met:
        secrets = [secret for secret in secrets if secret not in ECHO_ECHO]
    pages = [
        OpenPage(table.ilan, polling=True),
        OpenPage(table.maelle, polling=False),
        OpenPage(table.gm, polling=False),
    ]
    if name not in ENDS_THE_SCREEN:
        pages.append(OpenPage(screen, polling=False))
    before, entries_before = game_state(table), Entry.objects.count()

    forbidden = [table.gm] if name in PLAYERS_ONLY else [] if name in ANYONE else [table.ilan]
    for person in forbidden:
        assert person.tries(name, **fields).status_code == 403
    assert (game_state(table), Entry.objects.count()) == (before, entries_before)

    answer = actor.does(name, once="once", **fields)
    done, entries_done = game_state(table), Entry.objects.count()
    assert entries_done > entries_before
    assert actor.does(name, once="once", **fields) == answer
    assert (game_state(table), Entry.objects.count()) == (done, entries_done)
    for page in pages:
        page.expect_same_as_a_fresh_load()
    received = {person: person.everything() for person in (table.maelle, table.ilan)}

    last = table.gm.view["seq"]
    if name in OUTSIDE_UNDO:
        assert done == before
        assert "cannot be undone" in table.gm.is_refused("undo", entry=last)
    else:
        table.gm.does("undo", entry=last)
        assert game_state(table) == (earlier if name in FOLLOWERS else before)
        for page in pages:
            page.expect_same_as_a_fresh_load()

    for page in pages[:2]:
        answers = [page.person.journal("fr"), answer if actor is page.person else {}]
        received[page.person] += page.received + json.dumps(answers, ensure_ascii=False)
    # Its frames and its fresh loads are all that the screen can get.
    received[screen] = "".join(page.received for page in pages[3:])
    assert [secret for secret in secrets if secret in "".join(received.values())] == []
    assert CONFIDED not in received[table.ilan] + received[screen]
    assert table.campaign.join_code not in received[screen]


@pytest.mark.every_case
@pytest.mark.skipif(connection.vendor == "sqlite", reason="the test above runs every case")
@pytest.mark.parametrize(("name", "example"), CASES)
def test_action_is_stored_and_undone_on_postgresql(table, name, example, monkeypatch):
    actor, fields, earlier = set_the_scene(table, example, monkeypatch)
    before = game_state(table)
    assert actor.does(name, once="once", **fields) == actor.does(name, once="once", **fields)
    last = table.gm.view["seq"]
    if name not in OUTSIDE_UNDO:
        table.gm.does("undo", entry=last)
    assert game_state(table) == (earlier if name in FOLLOWERS else before)


def test_the_planted_secrets_do_reach_the_gm(table):
    """Otherwise the test above would prove nothing."""
    secrets, seen = plant_secrets(table), table.gm.everything()
    table.gm.does("call_night", script="hermit_crabs")
    seen += table.gm.get()
    assert [secret for secret in secrets if secret not in seen] == [table.gm.token]
    assert CONFIDED in table.maelle.everything()


@pytest.mark.parametrize(("name", "example"), CASES)
def test_rows_of_one_seat_or_table_are_refused_to_others(table, name, example):
    actor, fields = example(table)
    names_a_row = re.search("[0-9a-f-]{36}", str(fields))
    before = game_state(table)
    stranger = table.stranger()
    if names_a_row:
        assert stranger.tries(name, **fields).status_code in (400, 403)
    else:
        stranger.tries(name, **fields)
    if actor is table.maelle and {"affliction", "creature", "item", "prompt", "skill"} & set(
        fields
    ):
        assert "not yours" in table.ilan.is_refused(name, **fields)
    assert stranger.client.post(f"{table.gm.home}act/{name}", fields).status_code == 401
    assert table.ilan.client.post(f"{table.gm.home}act/{name}", fields).status_code == 401
    watching = f"{table.gm.home}watch/{table.ilan.id}/act/{name}"
    assert table.gm.client.post(watching, fields).status_code == 403
    assert game_state(table) == before
