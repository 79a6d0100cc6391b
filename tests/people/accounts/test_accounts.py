from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaign.archive.demo import ensure_demo
from campaign.models import Account, Campaign, OneTimeLink
from campaign.people.accounts.invitations import issue_gm_link
from tests.cast import soup

pytestmark = pytest.mark.django_db
ACCOUNT = {"username": "Anaïs D.", "password": "a long night by the fire"}


def test_the_link_survives_previews_and_mistakes_and_works_once(client):
    link = issue_gm_link()
    assert Client().get(link).status_code == 200
    refused = soup(client.post(link, {**ACCOUNT, "password": "short"}).content)
    assert "too short" in refused.text
    assert refused.select_one("[name=username]")["value"] == "Anaïs D."
    assert client.post(link, ACCOUNT).url == "/"
    assert Client().post(link, {**ACCOUNT, "username": "Other"}).status_code == 410
    assert [account.username for account in Account.objects.all()] == ["Anaïs D."]
    assert Client().post("/sign-in", ACCOUNT).url == "/"


def test_a_later_link_signs_the_first_account_in_until_it_expires(client):
    Client().post(issue_gm_link(), ACCOUNT)
    replaced, link = issue_gm_link(), issue_gm_link()
    assert client.post(replaced).status_code == 410
    assert "Your campaigns" in client.post(link, follow=True).content.decode()
    link = issue_gm_link()
    OneTimeLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().post(link).status_code == 410


def test_the_first_gm_gets_the_demo_in_their_language_at_the_printed_address():
    printed = ensure_demo("en").invite_path
    client = Client(headers={"Accept-Language": "fr-CA,fr"})
    assert "Les Rives noyées" in client.post(issue_gm_link(), ACCOUNT, follow=True).text
    assert Campaign.objects.get().invite_path == ensure_demo("en").invite_path == printed


def test_a_campaign_needs_only_a_name_and_is_its_gms_alone(table):
    assert "required" in table.gm.client.post("/campaigns/new", {"name": ""}).text
    home = table.gm.client.post("/campaigns/new", {"name": "Low Tide"}).url
    assert "Nobody has sat down yet" in table.gm.client.get(home, {"tab": "table"}).text
    assert len(soup(table.gm.client.get("/").content).select(".pick")) == 2
    assert table.stranger().client.get(home).status_code == 403
    assert Client().get(home).url.startswith("/sign-in")


def test_the_language_is_the_browsers_then_the_persons(client):
    assert "Rejoindre" in client.get("/", headers={"Accept-Language": "fr"}).text
    client.post(issue_gm_link(), ACCOUNT)
    client.post("/language", {"language": "fr"})
    assert "Vos campagnes" in Client().post("/sign-in", ACCOUNT, follow=True).text


def test_a_new_api_token_replaces_the_last(table):
    page = soup(table.gm.client.post(f"/campaigns/{table.campaign.pk}/token").content)
    assert table.gm.api("table").status_code == 401
    table.gm.token = page.code.text
    assert table.gm.section("seat")["role"] == "gm"
    assert table.stranger().client.post(f"/campaigns/{table.campaign.pk}/token").status_code == 404


def test_a_later_link_replaces_a_forgotten_password(client):
    Client().post(issue_gm_link(), ACCOUNT)
    client.post(issue_gm_link(), {"password": "embers until the dawn"})
    assert Client().post("/sign-in", ACCOUNT).status_code == 200
    assert Client().post("/sign-in", {**ACCOUNT, "password": "embers until the dawn"}).url == "/"
