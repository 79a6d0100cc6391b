"""The screen's link: who has it, what it opens, and how it ends."""

import io
import logging
import re
import uuid

import pytest
from django.test import Client

from campaign.archive.deleting import delete_campaign
from campaign.archive.exporting import export_campaign
from campaign.models import Entry, Seat
from campaign.table import presence
from campaign.table.actions import ACTIONS, as_data, perform
from campaign.table.panels import FRAGMENTS
from campaign.table.refusals import RefusalError
from config.logs import HideRequestPath
from tests.archive.archives import imported, unzipped
from tests.cast import SharedScreen, soup


def opened(table, action="open_screen"):
    table.gm.does(action)
    return SharedScreen(table.gm.section("screen_link").removeprefix("/tv/"))


def test_there_is_no_screen_until_the_gm_makes_one(table):
    assert table.gm.section("screen_link") is None
    assert soup(table.gm.get("part/screen")).select_one("[data-action=open_screen]")
    assert "switched off" in table.gm.is_refused("renew_screen")
    screen = opened(table)
    assert re.fullmatch("[2-9a-hjkmnp-z]{10}", screen.code)
    assert opened(table).code == screen.code
    assert soup(screen.get()).h1.text == "The Drowned Shores"


def test_the_gm_gets_a_link_in_their_language_and_a_shorter_one_to_type(table):
    code = opened(table).code
    asked = table.gm.client.get(f"{table.gm.home}part/screen", headers={"Accept-Language": "fr"})
    card = soup(asked.content)
    assert card.select_one("#screen-link")["value"] == f"http://testserver/tv/{code}/fr/"
    assert card.select_one("#screen-address").text == f"http://testserver/tv/{code}"
    assert card.select_one("a[target=_blank]")["href"] == f"/tv/{code}/fr/"
    assert card.select_one(".qr svg")


@pytest.mark.parametrize(
    ("ending", "browser", "language"),
    [("", "fr", "fr"), ("/", "de", "en"), ("/fr", "en", "fr"), ("/en/", "fr", "en")],
)
def test_it_is_typed_in_any_case_with_or_without_a_language(table, ending, browser, language):
    tv = Client(headers={"Accept-Language": browser})
    page = tv.get(f"/tv/{table.screen.code.upper()}{ending}", follow=True)
    assert soup(page.content).html["lang"] == language
    panels = tv.get(f"{page.request['PATH_INFO']}poll").json()["panels"]
    assert {"en": "Day 1", "fr": "Jour 1"}[language] in panels


def test_looking_changes_nothing_and_needs_no_cookie(table):
    before = Seat.objects.count(), Entry.objects.count()
    table.screen.everything()
    assert (Seat.objects.count(), Entry.objects.count()) == before
    assert not table.screen.client.cookies
    assert presence.online(table.campaign.pk) == []
    assert [each["label"] for each in table.gm.section("players")] == ["Maëlle", "Ilan"]
    assert table.gm.is_refused("say", text="Psst", to=table.screen.id)
    assert table.gm.is_refused("reseat", creature=table.id("Noé"), player=table.screen.id)
    assert table.gm.client.get(f"{table.gm.home}watch/{table.screen.id}/").status_code == 403


def test_it_is_the_same_page_in_anybodys_browser(table):
    table.maelle.does("roll", expression="d20", audience="gm")
    for person in (table.gm, table.maelle):
        assert person.client.get(table.screen.home).content.decode() == table.screen.get()


@pytest.mark.parametrize("action", ["renew_screen", "close_screen"])
def test_an_old_link_opens_nothing_and_says_why(table, action):
    old = opened(table)
    table.gm.does(action)
    page = old.client.get(old.home)
    assert (page.status_code, old.client.get(f"{old.home}poll").status_code) == (404, 401)
    assert "renewed it or switched it off" in page.content.decode()
    assert opened(table).code != old.code


def test_it_is_apart_from_the_invitation_and_ends_with_the_campaign(table):
    screen = table.screen
    table.gm.does("renew_invitation")
    table.gm.does("lock_table", locked=True)
    table.campaign.refresh_from_db()
    assert table.campaign.invite_token not in screen.everything()
    assert Client().get(f"/tv/{table.campaign.join_code}").status_code == 404
    assert Client().get(f"/join/{screen.code}/").status_code == 404
    delete_campaign(table.campaign)
    assert screen.client.get(screen.home).status_code == 404


def test_it_can_do_nothing(table):
    screen, someone = table.screen, uuid.uuid4()
    closed = ["history", "recap", "recap.md", "journal.md", "journal.csv", "sheets", "draft"]
    closed += ["act/roll", "packs/export", "note/preview", "board/measure", f"watch/{someone}/"]
    for route in (*closed, *(f"part/{name}" for name in FRAGMENTS)):
        assert screen.client.get(screen.home + route).status_code == 404
        assert screen.client.post(screen.home + route).status_code == 404
    assert screen.client.post(screen.home).status_code == 405
    screen.token = screen.code
    assert screen.api("table").status_code == 401
    for name in ACTIONS:
        with pytest.raises(RefusalError, match="may not"):
            perform(screen.seat, name, as_data({}))


def test_its_code_is_the_gms_alone_and_stays_out_of_the_journal_and_exports(table):
    codes = [opened(table).code, (screen := opened(table, "renew_screen")).code]
    archive = io.BytesIO()
    export_campaign(table.campaign, archive)
    texts = [str(unzipped(archive.getvalue())), str(list(Entry.objects.values()))]
    texts += [table.maelle.everything(), screen.everything()]
    assert [code for code in codes if code in "".join(texts)] == []
    assert imported(archive.getvalue()).section("screen_link") is None


def test_a_failed_request_is_logged_without_the_code(table):
    request = table.screen.client.get(f"{table.screen.home}poll").wsgi_request
    record = logging.makeLogRecord({"msg": "%s", "args": (request.path,), "request": request})
    HideRequestPath().filter(record)
    assert record.getMessage().endswith("poll")
    assert table.screen.code not in record.getMessage()
