"""What the screen shows, and what gives way to what."""

import io
import json

import pytest
from PIL import Image

from tests.cast import PICTURE, soup
from tests.combat import fights
from tests.story.long_journal import push_out_of_memory
from tests.story.notebook.showing import show, show_title, uploaded
from tests.table.memory import queries_of_the_game
from tests.world.camp import nights


def shown(table, selector):
    return [each.get_text(" ", strip=True) for each in soup(table.screen.get()).select(selector)]


def spotlight(table):
    return [each["id"] for each in soup(table.screen.get()).select(".spotlight")]


def test_public_rolls_are_listed_newest_first_until_undone(table):
    table.maelle.does("roll", expression="2d10 + 3 # Climb", faces=[4, 9])
    for audience in ("gm", "blind"):
        table.maelle.does("roll", expression="d20", audience=audience, faces=[17])
    table.ilan.does("say", text="Chatter")
    last = table.ilan.does("roll", expression="d6", faces=[5])["seq"]
    assert shown(table, ".roll .result") == ["5", "16"]
    assert shown(table, ".roll .die") == ["5", "4", "9"]
    assert shown(table, ".roll .said") == ["Climb"]
    assert "Chatter" not in table.screen.everything()
    table.gm.does("undo", entry=last)
    assert shown(table, ".roll .result") == ["16"]


def test_entries_with_no_dice_to_show_push_no_roll_out(table):
    table.maelle.does("roll", expression="d6", faces=[5])
    for _time in range(8):
        fights.start(table)
        table.gm.does("end_fight")
    assert shown(table, ".roll .result") == ["5"]


def test_old_rolls_and_handouts_stay_up_with_no_query_at_each_action(table):
    rolls = [table.ilan.does("roll", expression="d6", faces=[face])["seq"] for face in (2, 5)]
    show(table, "Letter")
    table.gm.does("take_back", page=show(table, "Mistake"))
    push_out_of_memory(table)
    assert shown(table, ".roll .result") == ["5", "2"]
    with queries_of_the_game() as made:
        table.ilan.does("say", text="Chatter")
        assert shown(table, "#stage .prose") == ["Letter"]
        assert shown(table, ".roll .result") == ["5", "2"]
    assert made == []
    table.gm.does("undo", entry=rolls[1])
    assert shown(table, ".roll .result") == ["2"]


def test_a_huge_or_marked_up_roll_stays_small_and_plain(table):
    table.maelle.does("roll", expression="30d6 # <i>x</i>", faces=[2] * 30)
    assert shown(table, ".roll .dice > *") == ["2"] * 12 + ["+18"]
    assert shown(table, ".roll .said") == ["<i>x</i>"]


def test_what_happens_in_secret_sends_the_screen_nothing(table):
    cursor = soup(table.screen.get()).body["data-cursor"]
    table.maelle.does("roll", expression="d20", audience="gm")
    show(table, "Psst", "Maëlle")
    table.gm.does("adjust_hp", creature=table.id("Prowler 3"), amount=3, way="lose")
    table.afflict("Ilan", "anosmic", secret=True)
    table.gm.does("renew_invitation")
    assert json.loads(table.screen.get("poll", cursor=cursor)) == {}


def test_the_turn_order_has_no_hidden_enemy_and_no_enemys_hit_points(table):
    assert shown(table, ".figure .name b") == list(nights.PARTY)
    fights.ambush(table)
    fights.next_turn(table)
    table.gm.does("adjust_hp", creature=table.id("Prowler 1"), amount=7, way="lose")
    table.afflict("Prowler 1", "blinded")
    assert shown(table, ".figure .name b") == fights.ORDER
    assert shown(table, ".figure[aria-current]") == ["Prowler 1 Badly hurt Blinded"]
    assert shown(table, ".figure .hp") == ["15 / 15", "18 / 18", "12 / 12", "16 / 16"]
    before = shown(table, "h1, .figure[aria-current]")
    fights.next_turn(table)  # To the hidden one.
    assert shown(table, "h1, .figure[aria-current]") == before


def test_of_too_long_an_order_it_shows_the_part_in_play(table):
    for number in range(18):
        table.gm.does("add_character", name=f"Extra {number}")
    table.gm.does("start_fight")
    order = fights.order(table.maelle)
    assert (len(order), shown(table, ".figure .name b")) == (24, order[:20])
    fights.following(table, 22)
    assert shown(table, ".figure .name b") == order[4:]
    assert shown(table, "#lineup > p") == ["and 4 others"]


def test_a_passage_stays_until_taken_back_or_something_newer_comes(table):
    show_title(table, "The ford")
    show(table, "First")
    second = show(table, "**Run**")
    table.maelle.does("roll", expression="d6")
    assert shown(table, "#stage :is(h2, strong)") == ["The ford", "Run"]
    table.gm.does("take_back", page=second)
    assert shown(table, "#stage .prose") == ["First"]
    started = fights.start(table)["seq"]
    assert spotlight(table) == []
    table.gm.does("undo", entry=started)
    assert spotlight(table) == ["stage"]
    table.gm.does("clear_screen")
    assert spotlight(table) == []
    assert "First" in table.ilan.section("stage")["passage"]["html"]


def test_a_passage_narrowed_to_some_leaves_the_screen(table):
    table.gm.does("take_back", page=show(table, "Letter"))
    show(table, "Letter", "Maëlle", "Ilan")
    assert "Letter" not in table.screen.everything()


def test_pictures_come_at_full_size_and_only_while_everyone_has_them(table):
    key, screen = uploaded(table, (2000, 1000)), table.screen
    private = show(table, "", "Maëlle", pictures=[key])
    assert screen.client.get(f"{screen.home}shown/{private}/{key}").status_code == 404
    page = show(table, "", pictures=[key])
    url = screen.home + soup(screen.get()).select_one(".picture img")["src"]
    assert Image.open(io.BytesIO(screen.client.get(url).content)).size == (2000, 1000)
    table.gm.does("take_back", page=page)
    assert screen.client.get(url).status_code == 404


@pytest.mark.parametrize(("name", "status"), [("Ilan", 200), ("Prowler 3", 404)])
def test_portraits_are_those_that_players_see(table, name, status):
    table.gm.does("set_portrait", creature=table.id(name), picture=PICTURE)
    url = f"{table.screen.home}portrait/{table.creature(name).portrait}"
    assert table.screen.client.get(url).status_code == status


def test_a_night_event_shows_once_revealed_without_its_victims_part(table):
    table.gm.does("call_night", script=nights.HIVE)
    assert shown(table, "#night h2") == ["Night falls"]
    table.gm.does("pick_victim", creature=table.id("Maëlle"))
    assert shown(table, "#night .victim") == []
    table.gm.does("reveal_event")
    event = nights.event(table.maelle)
    assert shown(table, "#night :is(h2, .aloud)") == [event["name"], event["aloud"]]
    assert shown(table, "#night .victim") == ["It is Maëlle."]
    assert event["to_victim"]
    assert event["to_victim"] not in soup(table.screen.get()).text
    table.gm.does("offer_ways", offered=True)
    assert shown(table, ".options li") == [way["name"] for way in nights.event(table.ilan)["ways"]]


def test_what_comes_of_an_event_is_told_until_it_is_closed(table):
    nights.begin(table, nights.CRABS)
    outcome = nights.event(table.gm)["outcomes"][0]["key"]
    told = table.gm.does("apply_outcome", outcome=outcome)["entries"]
    [text] = shown(table, "#night .aloud")
    assert any(text in entry["text"] for entry in told if entry["kind"] == "outcome")
    table.gm.does("close_event")
    assert shown(table, "#night .aloud") != [text]


def test_the_camp_comes_back_after_a_fight_and_goes_at_dawn(table):
    table.gm.does("call_night", script="quiet")
    fights.start(table)
    assert spotlight(table) == []
    table.gm.does("end_fight")
    assert spotlight(table) == ["night"]
    table.gm.does("dawn")
    assert spotlight(table) == []


def test_a_pause_covers_the_screen(table):
    table.ilan.does("ask_pause")
    assert shown(table, "#paused h2") == ["Let’s take a pause."]
    table.gm.does("end_pause")
    assert shown(table, "#paused") == []
