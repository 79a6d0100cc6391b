"""A player who has lost their seat gets it back, and one who was removed does not."""

import pytest
from django.test import Client

from campaign.models import Claim
from tests.people.seats.test_seats import answer, held_by
from tests.world.camp.nights import said

SECRET = "Your old secret"


@pytest.fixture(autouse=True)
def _with_a_past(table):
    table.gm.does("say", text=SECRET, to=table.ilan.id)


def offered(table):
    [claim] = table.gm.section("claims")
    return [each["id"] for each in claim["former_seats"]]


def test_at_a_locked_table_a_player_may_still_ask_for_their_seat(table):
    table.gm.does("lock_table", locked=True)
    phone = table.visitor()
    assert [each.text for each in phone.page.select(".pick b")] == ["Maëlle", "Ilan"]
    assert phone.taps().status_code == 403
    phone.taps("Ilan")
    assert phone.person.api("table").status_code == 401
    answer(table, "same_player")
    assert SECRET in said(phone.person)


def test_after_making_a_character_both_histories_are_kept_and_the_open_page_gets_them(table):
    phone = table.visitor()
    phone.taps(name="Lou")
    table.gm.does("say", text="A newer secret", to=phone.person.id)
    phone.person.does("take_character", creature=table.id("Ilan"))
    cursor = phone.person.cursor()
    answer(table, "same_player")
    assert (phone.person.id, held_by(phone.person)) == (table.ilan.id, ["Ilan", "Lou"])
    feed = phone.person.next_frame(cursor)["feed"]
    assert SECRET in feed
    assert "A newer secret" in feed
    assert len(table.gm.section("players")) == 2
    assert table.ilan.api("table").status_code == 401


def test_a_lent_character_leads_back_to_its_lender_and_not_to_its_borrower(table):
    table.gm.does("say", text="For Maëlle alone", to=table.maelle.id)
    table.gm.does("reseat", creature=table.id("Ilan"), player=table.maelle.id)
    phone = table.visitor()
    phone.taps("Ilan")
    assert offered(table) == [table.ilan.id, table.maelle.id]
    answer(table, "same_player")
    assert SECRET in said(phone.person)
    assert "For Maëlle alone" not in said(phone.person)
    assert (held_by(phone.person), held_by(table.maelle)) == (["Ilan"], ["Maëlle"])


@pytest.mark.parametrize("is_the_same", [True, False])
def test_a_character_left_to_the_gm_is_taken_at_once_and_the_gm_says_by_whom(table, is_the_same):
    table.gm.does("reseat", creature=table.id("Ilan"))
    phone = table.visitor()
    phone.taps("Ilan")
    assert held_by(phone.person) == ["Ilan"]
    assert SECRET not in said(phone.person)
    answer(table, "same_player" if is_the_same else "hand_over")
    assert (SECRET in said(phone.person)) == is_the_same
    assert (held_by(phone.person), Claim.objects.count()) == (["Ilan"], 0)


def test_a_player_whose_character_was_removed_is_recognised_by_their_next(table):
    table.gm.does("remove_creature", creature=table.id("Ilan"))
    table.visitor().taps(name="Lou")
    assert offered(table) == [table.ilan.id]


def test_a_seat_is_given_back_even_after_the_wrong_answer(table):
    phone = table.visitor()
    phone.taps("Ilan")
    answer(table, "hand_over")
    table.gm.is_refused("join_seats", player=table.ilan.id, former=table.ilan.id)
    table.gm.does("join_seats", player=phone.person.id, former=table.ilan.id)
    assert SECRET in said(phone.person)
    assert held_by(phone.person) == ["Ilan"]


def test_a_removed_player_has_no_link_left_and_the_others_stay(table):
    invitation, code, screen = table.campaign.invite_path, table.campaign.join_code, table.screen
    table.gm.does("remove_player", player=table.ilan.id)
    assert [Client().get(each).status_code for each in (invitation, screen.home)] == [404, 404]
    assert "No table has this code" in Client().get("/join", {"code": code}).text
    assert held_by(table.maelle) == ["Maëlle"]
    assert Client().get(table.gm.section("screen_link")).status_code == 302
