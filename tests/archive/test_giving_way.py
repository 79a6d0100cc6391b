"""An import is written a little at a time, and nobody sees its campaign until it is whole."""

import io
import json
from dataclasses import replace
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from campaign.archive import deleting, importing
from campaign.models import Campaign, Creature, Entry
from campaign.people.accounts.invitations import issue_gm_link
from campaign.table.refusals import RefusalError
from tests.archive.archives import contents, edited, exported, imported, refusal, unzipped
from tests.archive.evening import play_an_evening
from tests.archive.test_later_releases import VERSION_1
from tests.cast import Table

LAST_ENTRY_BEFORE_THE_PAUSE = 6


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def _two_rows_at_a_time(monkeypatch):
    monkeypatch.setattr(importing, "MOST_ROWS", 2)
    monkeypatch.setattr(deleting, "ENTRIES_AT_ONCE", 2)


def counts():
    kept = ("Account", "Session")
    return {m: m.objects.count() for m in apps.get_models() if m.__name__ not in kept}


def import_with_a_pause(content, account, meanwhile):
    def entries(journal):
        for number, entry in enumerate(journal, start=1):
            yield entry
            if number == LAST_ENTRY_BEFORE_THE_PAUSE:
                meanwhile()

    archive = importing.read_archive(io.BytesIO(content))
    return importing.import_campaign(replace(archive, journal=entries(archive.journal)), account)


def leave_an_import_half_done(content, monkeypatch):
    def kill():
        raise Killed

    with monkeypatch.context() as killed, pytest.raises(Killed):  # noqa: PT012
        killed.setattr(importing, "erase", lambda campaigns: None)
        import_with_a_pause(content, None, kill)
    return Campaign.objects.exclude(imported_at=None)


def test_halfway_nobody_sees_it_and_other_tables_play(table, archive):
    home, seen = table.gm.client, []

    def look():
        copy = Campaign.objects.exclude(imported_at=None).get()
        seen.append(Entry.objects.filter(campaign=copy).count())
        table.ilan.does("roll", expression="d6")
        assert str(copy.pk) not in home.get("/").text
        assert home.get(f"/gm/{copy.pk}/").status_code != 200
        assert home.get(f"/campaigns/{copy.pk}/export").status_code == 404
        assert home.post(f"/campaigns/{copy.pk}/restore").status_code == 404
        assert Client().get(copy.invite_path).status_code == 404
        assert "No table has this code" in Client().get("/join", {"code": copy.join_code}).text

    copy = import_with_a_pause(archive, table.gm.seat.account, look)
    assert seen == [LAST_ENTRY_BEFORE_THE_PAUSE]
    assert contents(home.get(f"/campaigns/{copy.pk}/export").content) == contents(archive)


def test_a_refusal_at_the_last_entry_leaves_no_row(archive):
    before = counts()
    last = len(json.loads(unzipped(archive)["rows/campaign.entry.json"]))
    spoiled = edited(archive, "entry", lambda entries: entries[-1].update(kind="unheard_of"))
    assert f"entry.json › {last}" in refusal(spoiled)
    assert counts() == before


def test_what_a_killed_import_left_is_erased_at_the_next_start(archive, monkeypatch):
    before = counts()
    assert leave_an_import_half_done(archive, monkeypatch).exists()
    deleting.purge_unfinished()
    assert counts() == before


def test_a_server_that_runs_on_erases_it_a_day_later(table, archive, monkeypatch):
    left = leave_an_import_half_done(archive, monkeypatch)
    for hours, stays in ((23, True), (25, False)):
        left.update(imported_at=timezone.now() - timedelta(hours=hours))
        table.gm.client.get("/")
        assert left.exists() == stays


def test_the_first_account_does_not_inherit_half_a_campaign(db, monkeypatch):

    left = leave_an_import_half_done(VERSION_1, monkeypatch).get()
    home = Client()
    answer = home.post(issue_gm_link(), {"username": "Camille", "password": "correct horse"})
    assert answer.status_code == 302
    assert home.post(f"/campaigns/{left.pk}/restore").status_code == 404


def test_an_import_that_is_erased_under_way_is_refused(archive):
    before = counts()
    with pytest.raises(RefusalError, match="interrupted"):
        import_with_a_pause(archive, None, deleting.purge_unfinished)
    assert counts() == before


def test_rows_are_committed_only_after_those_that_they_name(transactional_db):
    """Within a test's own transaction, the database would check no foreign key."""

    table = Table()
    play_an_evening(table)
    Creature.objects.filter(name="Noé").update(concentrating=table.id("Lullaby"))
    archive = exported(table.gm)
    copy = imported(archive)
    assert contents(exported(copy)) == contents(archive)
    deleting.erase(Campaign.objects.filter(pk=copy.seat.campaign_id))
    assert list(Campaign.objects.all()) == [table.campaign]
