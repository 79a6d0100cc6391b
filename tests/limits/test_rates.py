"""Codes and actions. Passwords are with the accounts."""

from types import SimpleNamespace
from uuid import UUID

import pytest
from django.core.cache import cache
from django.test import Client

from campaign.models import Campaign
from campaign.table.limits import acting, sockets
from campaign.table.limits.attempts import COOL_OFF_SECONDS, MAX_WRONG_CODES
from campaign.table.refusals import TooSoonError
from campaign.table.state import storage


@pytest.fixture(autouse=True)
def _nothing_counted_yet():
    cache.clear()


def types(code, address="127.0.0.1"):
    return Client().get("/join", {"code": code}, REMOTE_ADDR=address)


def guess_codes():
    assert {types(f"0{n:05}").status_code for n in range(MAX_WRONG_CODES)} == {200}


def test_wrong_codes_cool_off_their_address(table, later):
    guess_codes()
    refused = types(table.campaign.join_code)
    assert (refused.status_code, refused["Retry-After"]) == (429, str(COOL_OFF_SECONDS))
    assert "link and QR code still work" in refused.text
    assert table.campaign.join_code in refused.text
    assert types(table.campaign.join_code, "192.0.2.9").status_code == 302
    later(COOL_OFF_SECONDS + 1)
    assert types(table.campaign.join_code).status_code == 302


def test_a_table_behind_one_address_plays_on_and_still_seats_people(table):
    code = table.campaign.join_code
    assert {types(code).status_code for _ in range(2 * MAX_WRONG_CODES)} == {302}
    table.screen.get()
    guess_codes()
    assert types("000AAA").status_code == 429
    assert types(code.lower()).status_code == 302
    table.joins("Sacha").does("say", text="Still here")
    assert table.screen.get("poll")


@pytest.mark.parametrize(
    "route",
    ["", "/en/", "/en/poll", f"/en/portrait/{UUID(int=1)}", f"/fr/board/tile/{UUID(int=1)}/0/0/0"],
)
def test_every_route_of_the_screen_counts_guesses(table, client, route):
    tries = {client.get(f"/tv/wrong{n}{route}").status_code for n in range(MAX_WRONG_CODES)}
    assert tries <= {401, 404}
    assert client.get(f"/tv/{table.screen.code}{route}").status_code == 429


def test_a_screen_left_on_with_an_old_link_is_one_guess(table, client):
    assert {client.get("/tv/old/en/poll").status_code for _ in range(2 * MAX_WRONG_CODES)} == {401}
    assert types(table.campaign.join_code).status_code == 302


def test_a_seat_has_thousands_of_actions_at_once_for_no_query(
    table, later, django_assert_num_queries
):
    later(1)
    with storage.at_table(table.maelle.seat) as seat, django_assert_num_queries(0):
        for _ in range(5000):
            acting.admit(seat)
        with pytest.raises(TooSoonError):
            acting.admit(seat)


def test_a_seat_that_acts_too_fast_waits_alone_and_keeps_its_key(table, later, monkeypatch):
    monkeypatch.setattr(acting, "BURST", 2)
    for _ in range(2):
        table.maelle.does("say", text="Again")
    on_the_page = table.maelle.client.post(f"{table.maelle.home}act/say", {"text": "Late"})
    for refused in (table.maelle.tries("say", once="k", text="Late"), on_the_page):
        assert (refused.status_code, refused["Retry-After"]) == (429, "1")
        assert "Too many actions" in refused.json()["error"]
    table.ilan.does("say", text="Unhindered")
    later(1)
    table.maelle.does("say", once="k", text="Late")
    assert len(table.gm.finds("Late")) == 1


def test_a_full_journal_can_still_be_read(table):
    Campaign.objects.update(entry_count=acting.MAX_ENTRIES)
    assert "full (1,000,000 entries)" in table.maelle.is_refused("say", text="More")
    assert table.maelle.journal()


def test_a_socket_has_a_burst_then_a_pace_and_saves_up_no_more(monkeypatch):
    clock = SimpleNamespace(monotonic=lambda: 1000)
    monkeypatch.setattr(sockets, "time", clock)
    bucket = sockets.TokenBucket(burst=3, per_second=4)
    assert [bucket.spend() for _ in range(5)] == [0, 0, 0, 0.25, 0.5]
    clock.monotonic = lambda: 2000
    assert [bucket.spend() for _ in range(4)] == [0, 0, 0, 0.25]
