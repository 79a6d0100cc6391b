"""Another GM, and a co-GM."""

from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.utils import timezone

from campaign.models import Account, Campaign, GmInvitation, Seat
from campaign.people.accounts import invitations, owning
from campaign.table.refusals import RefusalError
from tests.archive.archives import imported
from tests.cast import Person, soup

ALEX = {"username": "Alex", "password": "embers until the dawn"}


def link_from(person, page):
    return urlsplit(soup(person.client.post(page).content).select_one("#gm-link")["value"]).path


def co_gms_page(table):
    return f"/campaigns/{table.campaign.pk}/co-gms"


def co_gm(table, name="Alex"):
    client = Client()
    link = link_from(table.gm, co_gms_page(table))
    assert client.post(link, {**ALEX, "username": name}).url == table.gm.home
    seat = Seat.objects.get(account__username=name)
    return Person(seat, seat.issue_token(), client, "gm")


def test_an_invited_gm_has_their_own_campaigns_and_sees_no_other(table, client):
    link = link_from(table.gm, "/gms")
    assert "Dominique invites you" in Client().get(link).text
    assert client.post(link, ALEX).url == "/"
    assert table.campaign.name not in client.get("/").text
    home = client.post("/campaigns/new", {"name": "Low Tide"}).url
    assert "Low Tide" not in table.gm.client.get("/").text
    assert table.gm.client.get(home).status_code == client.get(table.gm.home).status_code == 403
    for page in ("export", "token", "co-gms"):
        assert client.get(f"/campaigns/{table.campaign.pk}/{page}").status_code == 404
    assert client.post("/gms").status_code == 404
    assert Client().post(link, {**ALEX, "username": "Other"}).status_code == 410


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"username": "dominique"}, "Someone has this name"),
        ({"password": "short"}, "too short"),
        ({"username": "ﷺ" * 100}, "at most 150"),
    ],
)
def test_a_mistake_keeps_the_link_and_what_was_typed(table, client, typed, cause):
    link = link_from(table.gm, "/gms")
    page = soup(client.post(link, ALEX | typed).content)
    assert cause in page.text
    assert {name: page.select_one(f"[name={name}]")["value"] for name in ALEX} == ALEX | typed
    assert client.post(link, ALEX).url == "/"


def test_its_author_does_not_spend_a_link(table):
    for page in ("/gms", co_gms_page(table)):
        link = link_from(table.gm, page)
        assert "you do not need this link" in table.gm.client.post(link).text
        assert Client().get(link).status_code == 200


def test_a_link_ends_when_cancelled_expired_or_its_campaign_is_deleted(table):
    cancelled, other = link_from(table.gm, "/gms"), link_from(table.gm, co_gms_page(table))
    table.gm.client.post("/gms", {"cancel": ""})
    assert [Client().get(link).status_code for link in (cancelled, other)] == [410, 200]
    table.gm.client.post(f"/campaigns/{table.campaign.pk}/delete")
    assert Client().post(other, ALEX).status_code == 410
    expired = link_from(table.gm, "/gms")
    GmInvitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert Client().post(expired, ALEX).status_code == 410


def test_of_two_who_hold_one_link_the_second_gets_no_account(table):
    found = invitations.find(link_from(table.gm, "/gms").rpartition("/")[2])
    invitations.accept(found, Account(username="First"))
    with pytest.raises(RefusalError, match="has been used"):
        invitations.accept(found, Account(username="Second"))
    assert not Account.objects.filter(username="Second").exists()


def test_a_co_gm_runs_the_table_and_nothing_else(table):
    alex = co_gm(table)
    table.maelle.does("say", text="Psst", audience="gm")
    assert "Psst" in alex.heard
    assert "Hollow" in alex.get()
    alex.does("adjust_hp", creature=table.id("Ilan"), amount=2, way="lose")
    table.gm.does("undo", entry=table.gm.last_seq)
    assert table.hp("Ilan") == 15
    assert "You are a co-GM" in alex.client.get("/").text

    assert alex.client.post(f"/campaigns/{table.campaign.pk}/delete").status_code == 404
    assert "gm-link" not in alex.client.post(co_gms_page(table)).text
    for page in ("new", "demo", "import"):
        refused = alex.client.post(f"/campaigns/{page}", {"name": "Mine"})
        assert (refused.status_code, "host to invite you" in refused.text) == (400, True)
    assert (Campaign.objects.count(), GmInvitation.objects.count()) == (1, 0)


def test_one_account_takes_both_kinds_of_invitation(table):
    alex = co_gm(table)
    alex.client.post(link_from(table.gm, "/gms"))
    assert alex.client.post("/campaigns/new", {"name": "Mine"}).status_code == 302

    stranger, link = table.stranger(), link_from(table.gm, co_gms_page(table))
    assert "Accept as Stranger" in stranger.client.get(link).text
    assert stranger.client.get(table.gm.home).status_code == 403
    assert stranger.client.post(link, follow=True).status_code == 200
    assert stranger.client.get(stranger.home).status_code == 200


def test_only_the_owner_removes_a_co_gm_who_may_also_leave(table):
    alex, billie = co_gm(table), co_gm(table, "Billie")

    def removes(person, other):
        person.client.post(f"{co_gms_page(table)}/{other.id}/remove")
        return other.api("table").status_code, other.client.get(other.home).status_code

    for person in (billie, table.stranger(), table.ilan):
        assert removes(person, alex) == (200, 200)
    assert removes(alex, table.gm) == removes(table.gm, table.gm) == (200, 200)
    assert removes(table.gm, alex) == removes(billie, billie) == (401, 403)
    assert table.campaign.name not in alex.client.get("/").text
    assert alex.client.get(f"/campaigns/{table.campaign.pk}/export").status_code == 404


def test_an_export_keeps_a_co_gms_entries_and_has_one_gm(table):
    alex = co_gm(table)
    alex.does("say", text="From the other chair")
    gm = imported(alex.client.get(f"/campaigns/{table.campaign.pk}/export").content)
    assert gm.finds("chair")
    assert gm.seat.campaign.seats.filter(role="gm").count() == 1


def test_links_co_gms_and_campaigns_are_counted(table, client, monkeypatch):
    monkeypatch.setattr(invitations, "MAX_WAITING", 1)
    monkeypatch.setattr(owning, "MAX_CO_GMS", 0)
    monkeypatch.setattr(owning, "MAX_CAMPAIGNS", 1)
    link = link_from(table.gm, co_gms_page(table))
    assert "Cancel them first" in table.gm.client.post(co_gms_page(table)).text
    assert "at most 0 co-GMs" in client.post(link, ALEX).text
    assert (Account.objects.count(), GmInvitation.objects.count()) == (1, 1)
    refused = table.stranger().client.post("/campaigns/new", {"name": "Second"}).text
    assert "at most 1 campaigns" in refused
    assert 'value="Second"' in refused
    assert table.gm.client.post("/campaigns/new", {"name": "Second"}).status_code == 302


def test_a_removed_co_gm_has_no_link_left_and_the_players_stay(table):
    alex, spare_link = co_gm(table), link_from(table.gm, co_gms_page(table))
    invitation, code, screen = table.campaign.invite_path, table.campaign.join_code, table.screen
    table.gm.client.post(f"{co_gms_page(table)}/{alex.id}/remove")
    tried = [alex.client.get(each).status_code for each in (spare_link, invitation, screen.home)]
    assert tried == [410, 404, 404]
    assert "No table has this code" in alex.client.get("/join", {"code": code}).text
    assert table.ilan.api("table").status_code == 200


def test_a_new_name_may_not_differ_from_another_by_case_alone(table, client):
    Account.objects.create_user("Éloïse")
    refused = client.post(link_from(table.gm, "/gms"), {**ALEX, "username": "éloïse"})
    assert "Someone has this name" in refused.text
