"""A deleted campaign is shut, can be restored for 30 days, and is then erased."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from campaign.archive import demo
from campaign.models import Campaign
from tests.archive.archives import exported, imported
from tests.cast import game_state, soup


def does(person, verb, campaign):
    return person.client.post(f"/campaigns/{campaign.pk}/{verb}")


def deleted_ago(campaign, **time):
    Campaign.objects.filter(pk=campaign.pk).update(deleted_at=timezone.now() - timedelta(**time))


def listed(gm):
    page = soup(gm.client.get("/").content)
    return [
        [each.get_text(" ", strip=True) for each in page.select(selector)]
        for selector in (".campaign b", "#deleted span")
    ]


def doors_that_open(table):
    campaign, portrait = table.campaign, table.creature("Maëlle").portrait
    answers = {
        "invitation": Client().get(campaign.invite_path),
        "its portraits": Client().get(f"{campaign.invite_path}portrait/{portrait}"),
        "code": Client().get("/join", {"code": campaign.join_code}, follow=True),
        "GM": table.gm.client.get(table.gm.home),
        "watching": table.gm.client.get(f"{table.gm.home}watch/{table.ilan.id}/"),
        "player": table.ilan.client.get(table.ilan.home),
        "polling": table.ilan.client.get(f"{table.ilan.home}poll"),
        "GM's token": table.gm.api("table"),
        "player's token": table.ilan.api("table"),
        "new token": table.gm.client.get(f"/campaigns/{campaign.pk}/token"),
        "export": table.gm.client.get(f"/campaigns/{campaign.pk}/export"),
        "front page": table.ilan.client.get("/"),
    }
    named = {"code", "front page"}
    return {
        door: campaign.name in answer.text if door in named else answer.status_code == 200
        for door, answer in answers.items()
    }


@pytest.mark.usefixtures("archive")
def test_every_door_shuts_and_opens_again(table):
    before = game_state(table)
    does(table.gm, "delete", table.campaign)
    assert [door for door, opens in doors_that_open(table).items() if opens] == []
    assert listed(table.gm) == [[], ["The Drowned Shores Erased for good in 30 days"]]

    does(table.gm, "restore", table.campaign)
    assert [door for door, opens in doors_that_open(table).items() if not opens] == []
    assert (listed(table.gm), game_state(table)) == ([["The Drowned Shores"], []], before)


def test_only_its_gm_deletes_or_restores(table):
    stranger = table.stranger()
    assert does(stranger, "delete", table.campaign).status_code == 404
    assert does(table.ilan, "delete", table.campaign).url.startswith("/sign-in")
    assert table.gm.client.get(f"/campaigns/{table.campaign.pk}/delete").status_code == 405
    assert listed(table.gm)[1] == []
    does(table.gm, "delete", table.campaign)
    assert does(stranger, "restore", table.campaign).status_code == 404
    assert (len(listed(table.gm)[1]), listed(stranger)[1]) == (1, [])


def test_after_thirty_days_nothing_of_it_is_left(table, archive):
    def counts():
        kept = ("Account", "Session", "Receipt")
        return {m: m.objects.count() for m in apps.get_models() if m.__name__ not in kept}

    before = counts()
    copy = imported(archive, table.gm.client).seat.campaign
    deleted_ago(copy, days=29, hours=23)
    does(table.gm, "delete", copy)  # A second tap does not start the count again.
    assert listed(table.gm)[1] == ["The Drowned Shores Erased for good in 1 day"]
    deleted_ago(copy, days=30)
    assert listed(table.gm) == [["The Drowned Shores"], []]
    assert counts() == before
    assert does(table.gm, "restore", copy).status_code == 404


def test_a_deleted_demo_is_neither_served_nor_replaced(db):
    first = demo.ensure_demo("en")
    deleted_ago(first, days=1)
    demo.translate_unplayed_demo("fr")
    assert (demo.ensure_demo("en"), list(Campaign.objects.all())) == (None, [first])
    second = demo.create_demo("en")
    assert demo.ensure_demo("en") == second


def test_an_imported_demo_is_not_replaced_by_its_translation(table):
    unplayed = table.stranger()
    copy = imported(exported(unplayed)).seat.campaign
    demo.translate_unplayed_demo("fr")
    assert Campaign.objects.get(pk=copy.pk).name == "The Drowned Shores"
