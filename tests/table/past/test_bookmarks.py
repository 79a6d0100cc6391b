import json
from datetime import timedelta

import pytest
from django.db.models import F

from campaign.models import Campaign, Map, OwnContent
from campaign.table.past import bookmarks
from campaign.table.past.models import Bookmark
from campaign.table.state import history, loading, marking, storage
from tests.archive.archives import exported, imported
from tests.cast import Person, Table, game_state
from tests.combat import fights
from tests.table.bookmark_examples import marked
from tests.table.past.rewrites import cards_after, lose, seq
from tests.table.watchers import OpenPage


def go_back(table, bookmark):
    return table.gm.does("return_to_bookmark", bookmark=bookmark)["seq"]


def test_going_back_keeps_what_is_not_the_game(table):
    bookmark = marked(table)
    fights.start(table)
    lose(table, 7)
    table.ilan.does("say", text="Ouch")
    table.maelle.does("edit_sheet", creature=table.id("Maëlle"), notes="Trust nobody", speed=3)
    table.gm.does("invent_status", creature=table.id("Ilan"), name="Soaked", value=-1)
    table.gm.does("save_content", kind="items", data=json.dumps({"key": "bell", "name": "Bell"}))
    table.gm.does("add_map", name="Crypt")
    table.visitor().taps(name="Zed")
    played, start = game_state(table), table.gm.last_seq

    returned = go_back(table, bookmark)
    lose(table, 1)
    again = go_back(table, bookmark)
    maelle = table.creature("Maëlle")
    assert (maelle.hp, maelle.notes, fights.fight(table.ilan)["on"]) == (18, "Trust nobody", False)
    assert (fights.statuses(table, "Ilan"), bool(table.creature("Zed").holder_id)) == ([], True)
    assert OwnContent.objects.filter(campaign=table.campaign, archived=False).count() == 2
    assert not Map.objects.get(name="Crypt").archived
    undone = {each["kind"]: each["undone"] for each in table.ilan.journal()}
    assert (undone["say"], undone["hp"], undone["fight_started"]) == (False, True, True)
    [card] = cards_after(table.ilan, again - 1)
    assert ("Maëlle: 17 → 18 HP" in card, "Canary" in table.ilan.everything()) == (True, False)
    assert maelle.speed == 9

    table.gm.does("undo", entry=again)
    table.gm.does("undo", entry=table.gm.section("undo")["seq"])
    table.gm.does("undo", entry=returned)
    assert game_state(table) == played
    assert not any(each["undone"] for each in table.ilan.journal() if each["seq"] <= start)


def test_bookmarks_of_an_abandoned_game_still_lead_to_it(table):
    first = lose(table, 1)
    early = marked(table, "Early")
    second = lose(table, 2)
    table.gm.does("correct", entry=first, amount=4)
    late, at_late = marked(table, "Late"), game_state(table)
    go_back(table, early)
    assert table.hp("Maëlle") == 17
    lose(table, 8)
    go_back(table, late)
    assert game_state(table) == at_late
    table.gm.does("undo", entry=second)
    assert table.hp("Maëlle") == 14


def test_a_long_way_back_brings_a_phone_along(table, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    bookmark = marked(table)
    for _roll in range(70):
        table.gm.does("adjust_hp", creature=table.id("Ilan"), amount=0, way="lose")
    lose(table, 3, "Ilan")
    page = OpenPage(table.ilan)
    go_back(table, bookmark)
    page.cards = {}  # It is sent its whole feed again.
    page.expect_same_as_a_fresh_load()
    assert {each["undone"] for each in table.ilan.journal() if each["kind"] == "hp"} == {True}


def test_evenings_and_fights_are_bookmarked_and_pruned(table, monkeypatch):
    monkeypatch.setattr(bookmarks, "KEPT_OF_AN_OCCASION", 2)
    marked(table)
    table.campaign.entries.update(created_at=F("created_at") - timedelta(days=7))
    for loss in (1, 2, 3):
        lose(table, loss)
        fights.start(table)
        table.gm.does("end_fight")
    stored = list(Bookmark.objects.filter(campaign=table.campaign))
    assert [each.occasion for each in stored] == ["", "evening", "fight_started", "fight_started"]
    go_back(table, str(stored[2].pk))
    assert (table.hp("Maëlle"), fights.fight(table.gm)["on"]) == (15, False)

    gm = imported(exported(table.gm))
    evening = Bookmark.objects.get(campaign=gm.seat.campaign, occasion="evening")
    gm.does("return_to_bookmark", bookmark=str(evening.pk))
    assert gm.view["party"][0]["hp"] == 18


def test_neither_a_week_of_messages_nor_a_correction_piles_bookmarks_up(table):
    lose(table, 1)
    for _day in range(3):
        table.campaign.entries.update(created_at=F("created_at") - timedelta(days=1))
        table.ilan.does("say", text="Are we playing?")
    fight = seq(fights.ambush(table))
    table.gm.does("correct", entry=fight, encounter="")
    stored = Bookmark.objects.filter(campaign=table.campaign)
    assert [each.occasion for each in stored] == ["evening", "fight_started"]


def test_a_copy_has_the_game_as_it_was_with_no_seats_and_no_private_talk(table):
    first = lose(table, 5, "Prowler 1")
    table.maelle.does("attack", target=table.id("Prowler 1"), faces=[5, 7])  # For 3.
    table.maelle.does("say", text="I am the traitor", audience="gm")
    table.ilan.does("say", text="Onwards")
    bookmark = marked(table, "Ford")
    table.gm.does("undo", entry=first)
    table.gm.does("say", text="A spoiler")
    before = game_state(table)

    answer = table.gm.client.post(f"{table.gm.home}copy", {"bookmark": bookmark})
    copy = Campaign.objects.get(name="The Drowned Shores · Ford")
    seat = copy.seats.get()
    gm = Person(seat, seat.issue_token(), table.gm.client, "gm")
    assert (answer["Location"], game_state(table)) == (gm.home, before)
    told = json.dumps(gm.journal())
    assert [words in told for words in ("Onwards", "traitor", "spoiler")] == [True, False, False]
    assert gm.view["enemies"][0]["hp"] == 4
    gm.does("undo", entry=first)
    assert (gm.view["enemies"][0]["hp"], copy.seats.count()) == (9, 1)
    imported(exported(gm))
    assert table.ilan.client.post(f"{table.ilan.home}copy").status_code == 302  # To sign in.


def test_entries_left_unstruck_by_a_kill_are_struck_at_the_next_reading(
    transactional_db, monkeypatch
):
    table = Table()
    bookmark = marked(table)
    losses = [lose(table, 1) for _loss in range(6)]
    monkeypatch.setattr(loading, "ENTRIES_HELD", 1)
    monkeypatch.setattr(history, "PAGE", 2)
    monkeypatch.setattr(marking, "AT_ONCE", 2)
    storage.evict(table.campaign.pk)
    with monkeypatch.context() as killed:
        killed.setattr(marking.time, "sleep", lambda _seconds: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            go_back(table, bookmark)
    standing = table.campaign.entries.filter(seq__in=losses, undone=False)
    assert standing.exists()
    storage.evict(table.campaign.pk)
    undone = [each["undone"] for each in table.ilan.journal() if each["seq"] in losses]
    assert (undone, table.hp("Maëlle")) == ([True] * 6, 18)
