"""A cap on the size of a process's files stands in for a full disk, which only root can make."""

import errno
import sqlite3
import sys
from uuid import UUID

import pytest
from django.db import OperationalError, connection
from playwright.sync_api import expect, sync_playwright

from campaign.table.auth import cookie_name
from config import full_disk
from tests.backups.installations import (
    EVERY_RELEASE,
    browser_at,
    contents,
    run_with,
    shelved,
    sign_in,
    unpack,
)
from tests.browser.screens import LIGHT_ON_CPU, PHONE, Screen, find_chromium, launch
from tests.hosting.visitors import assert_refused

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's prlimit")


def leave_room(size, process=0):
    import resource

    _soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(process, resource.RLIMIT_FSIZE, (hard if size is None else size, hard))


def run_cramped(server, *arguments, room=2**15):
    return run_with(server, *arguments, preexec_fn=lambda: leave_room(room), encoding="utf-8")


def test_play_stops_with_a_clear_message_then_goes_on(home, ilan):
    home.start()
    last = ilan.does("say", text="While there was room")["seq"]
    leave_room(2**12, home.process.pid)

    for language, words in (("en", "disk is full"), ("fr", "disque du serveur est plein")):
        refused = ilan.tries("say", once="key", language=language, text="No room")
        assert refused.status_code == 507
        assert words in refused.json()["error"]
    assert ilan.reads("table")["seq"] == last
    with browser_at(home, headers={"Accept": "text/html"}) as http:
        page = sign_in(http)
        assert (page.status_code, "<h1>No room left" in page.text) == (507, True)
        upload = http.post("/campaigns/import", content=bytes(2**20))
        assert (upload.status_code, "disk is full" in upload.json()["error"]) == (507, True)
    assert "The disk is full" in home.log

    leave_room(None, home.process.pid)
    assert ilan.does("say", once="key", text="No room")["seq"] > last
    home.kill()
    assert str(contents(home.data_folder)["campaign_entry"]).count("While there was room") > 0


@pytest.mark.skipif(not find_chromium(), reason="Chromium is not installed")
def test_a_phone_is_told_and_does_not_retry_in_silence(home, ilan):
    home.start()
    campaign = UUID(ilan.reads("table")["campaign"]["id"])
    with sync_playwright() as playwright:
        phone = Screen(launch(playwright, *LIGHT_ON_CPU), PHONE, "en")
        seat = {"name": cookie_name(campaign), "value": ilan.token, "url": home.url}
        phone.context.add_cookies([seat])
        phone.page.goto(f"{home.url}/play/{campaign}/")
        phone.expect_link("live")
        leave_room(2**12, home.process.pid)
        phone.tab("journal")
        phone.say("No room")
        notice = phone.page.locator("#notice")
        expect(notice.get_by_text("The server’s disk is full")).to_be_visible()


def test_a_failed_backup_spares_the_earlier_one(home, model):
    [earlier] = shelved(home)
    for arguments in (["backup"], ["backup", earlier]):
        assert_refused(run_cramped(home, *arguments), "No backup was made", "is full")
    assert list(earlier.parent.iterdir()) == [earlier]
    assert earlier.read_bytes() == model.backup.read_bytes()


def test_a_failed_restore_changes_nothing(home, model):
    assert_refused(run_cramped(home, "restore", model.backup, room=2**17), "is full")
    assert contents(home.data_folder) == contents(model.folder)
    assert not list(home.data_folder.glob("*.restoring*"))


def test_no_upgrade_without_its_backup(elsewhere):
    before = contents(unpack(EVERY_RELEASE[0], elsewhere.data_folder))
    assert_refused(run_cramped(elsewhere, *elsewhere.arguments), "not upgraded", "is full")
    assert contents(elsewhere.data_folder) == before


def test_sqlites_own_word_for_it_is_known():
    database = sqlite3.connect(":memory:")
    database.executescript("CREATE TABLE t (x); PRAGMA max_page_count = 2")
    with pytest.raises(OperationalError) as caught, connection.wrap_database_errors:
        database.execute("INSERT INTO t VALUES (zeroblob(100000))")
    database.close()
    assert full_disk.is_cause_of(caught.value)
    assert not full_disk.is_cause_of(OSError(errno.EACCES, "Permission denied"))
