"""A form sent twice does its work once, and the second answer is as good as the first."""

from copy import deepcopy

import pytest
from django.test import Client

from campaign.models import Account, Campaign, GmInvitation
from campaign.people.accounts.invitations import issue_gm_link
from tests.cast import soup
from tests.people.accounts.test_inviting import ALEX, link_from


def double_click(client, page, address=None, **typed):
    """The browser drops the first answer, with its cookies."""
    token = soup(client.get(page).content).select_one("[name=csrfmiddlewaretoken]")["value"]
    fields, cookies = {"csrfmiddlewaretoken": token, **typed}, deepcopy(client.cookies)
    first = client.post(address or page, fields)
    client.cookies = cookies
    return first, client.post(address or page, fields)


@pytest.mark.parametrize("address", ["/campaigns/new", "/campaigns/demo"])
def test_one_campaign_is_made_for_each_showing_of_the_form(table, address):
    first, second = double_click(table.gm.client, "/", address, name="Low Tide")
    assert (first.url, Campaign.objects.count()) == (second.url, 2)
    double_click(table.gm.client, "/", address, name="Low Tide")
    assert Campaign.objects.count() == 3


def test_one_link_is_made(table):
    _first, second = double_click(table.gm.client, "/gms")
    assert soup(second.content).select_one("#gm-link")
    assert GmInvitation.objects.count() == 1


def test_one_token_is_made(table):
    answers = double_click(table.gm.client, f"/campaigns/{table.campaign.pk}/token")
    [table.gm.token] = {soup(each.content).code.text for each in answers}
    assert table.gm.api("table").status_code == 200


def test_the_first_account_is_made_and_signed_in(db, client):
    double_click(client, issue_gm_link(), **ALEX)
    assert "Your campaigns" in client.get("/").text


def test_an_invited_account_is_made_and_signed_in(table):
    client = Client()
    double_click(client, link_from(table.gm, "/gms"), **ALEX)
    assert "Veillée · Alex" in client.get("/").text


def test_a_password_is_changed_and_its_owner_stays_signed_in(db, client):
    client.force_login(Account.objects.create_user(**ALEX))
    typed = {"current": ALEX["password"], "password": "another long night"}
    assert double_click(client, "/password", **typed)[1].url == "/"
    assert "Your campaigns" in client.get("/").text
