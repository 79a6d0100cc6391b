"""No wait, and nobody's presence, outlasts its length because the server's clock went back."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaign.archive import deleting
from campaign.table import presence
from campaign.table.limits import acting
from campaign.table.limits.attempts import COOL_OFF_SECONDS, MAX_WRONG_CODES
from tests.limits.test_rates import guess_codes, types

HOUR = 3600


@pytest.mark.parametrize("step", [60, HOUR, 400 * 24 * HOUR])
def test_a_seat_plays_on_and_still_has_a_limit(table, later, monkeypatch, step):
    monkeypatch.setattr(acting, "BURST", 2)
    table.maelle.does("say", text="Before")
    later(-step)
    assert [table.maelle.tries("say", text="After").status_code for _ in range(3)] == [
        200,
        200,
        429,
    ]
    later(1)
    table.maelle.does("say", text="A second later")


def test_a_cool_off_ends_and_guesses_are_counted_again(table, later):
    guess_codes()
    later(-HOUR)
    assert {types(f"1{n:05}").status_code for n in range(MAX_WRONG_CODES)} == {200}
    refused = types(table.campaign.join_code)
    assert (refused.status_code, refused["Retry-After"]) == (429, str(COOL_OFF_SECONDS))


def test_old_wrong_codes_do_not_count_for_longer(table, later):
    for number in range(MAX_WRONG_CODES - 1):
        types(f"0{number:05}")
    later(-HOUR + 2 * COOL_OFF_SECONDS)
    types("1AAAAA")
    assert Client().get("/join", {"code": table.campaign.join_code}).status_code == 302


def test_machines_a_second_apart_share_a_cool_off(table, later):
    guess_codes()
    later(-1)
    assert types(table.campaign.join_code).status_code == 429


def test_those_who_are_there_stay_online_and_the_others_lapse(table, later):
    here, gone = table.maelle.seat, table.ilan.seat
    presence.arrive(here, "phone")
    presence.arrive(gone, "phone")
    later(-HOUR)
    assert len(presence.online(table.campaign.pk)) == 2
    later(presence.LIFETIME_SECONDS - 1)
    presence.arrive(here, "phone")
    later(2)
    assert presence.online(table.campaign.pk) == [str(here.pk)]


def test_a_deleted_campaign_is_promised_no_more_than_thirty_days():
    assert deleting.days_left(timezone.now() + timedelta(hours=1)) == 30
