"""The room that a campaign may take, and who is served what is in it."""

import base64
import io

import pytest
from django.test import Client

from campaign.archive import importing, views
from campaign.archive import limits as archive_limits
from campaign.board.maps.spools import spool
from campaign.board.maps.uploads import Upload
from campaign.models import Campaign, MapPicture, Portrait
from campaign.story.adventures.models import NotePicture
from campaign.table.api import MAX_VALUES
from campaign.table.limits import storage
from tests.cast import PICTURE, picture, soup


def test_portraits_and_notes_pictures_share_a_quota(table, monkeypatch):
    portrait = {"creature": table.id("Maëlle"), "picture": PICTURE}
    table.gm.does("add_picture", picture=PICTURE)
    table.maelle.does("set_portrait", **portrait)
    held = len(NotePicture.objects.get().webp) + len(Portrait.objects.get().webp)
    monkeypatch.setattr(storage, "MAX_PICTURE_BYTES", held + 10)
    another = base64.b64encode(picture(colour="red")).decode()
    assert "no room" in table.maelle.is_refused("set_portrait", **portrait)
    assert "no room" in table.gm.is_refused("add_picture", picture=another)
    table.maelle.does("set_portrait", creature=portrait["creature"])
    table.stranger().does("add_picture", picture=another)


def test_unfinished_uploads_give_way_to_the_latest(table, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(storage, "MAX_UNFINISHED_BYTES", 250)
    Upload(table.stranger().seat.campaign_id, "theirs").receive(bytes(100), 0, 200)
    for key in ("first", "second", "third"):
        assert Upload(table.campaign.pk, key).receive(bytes(100), 0, 200) == 100
    assert len(spool().files()) == 3
    assert Upload(table.campaign.pk, "third").receive(bytes(100), 100, 200) == 200
    kept = sorted(file.name.partition("-")[2] for file in spool().files())
    assert kept == ["theirs.part", "third.part"]


def imports(gm, archive):
    return gm.client.post("/campaigns/import", {"archive": io.BytesIO(archive)})


def test_the_page_imports_within_the_quota_and_the_command_past_it(table, monkeypatch):
    table.gm.does("add_picture", picture=PICTURE)
    archive = table.gm.client.get(f"/campaigns/{table.campaign.pk}/export").content
    with views.IMPORTING:
        assert "Another import is running" in imports(table.gm, archive).text
    for name in ("MAX_PICTURE_BYTES", "MAX_TILE_BYTES"):
        monkeypatch.setattr(archive_limits, name, 1)
    assert "pictures take 0 MB at most" in imports(table.gm, archive).text
    assert Campaign.objects.count() == 1
    assert importing.import_campaign(importing.read_archive(io.BytesIO(archive)), None)


def test_values_are_counted_before_parsing_but_not_commas_in_a_text(table):
    refused = table.maelle.tries("say", text=[[]] * 2 * MAX_VALUES)
    assert (refused.status_code, "100,000 values" in refused.json()["error"]) == (413, True)
    assert "at most 4000" in table.maelle.is_refused("say", text='\\",[' * 2 * MAX_VALUES)


@pytest.fixture
def uploads(table, settings, tmp_path):
    """One of each kind that players may not see yet, by its address behind a door."""
    settings.DATA_DIR, gm = tmp_path, table.gm
    gm.does("set_portrait", creature=table.id("Hollow"), picture=PICTURE)
    gm.does("add_picture", picture=PICTURE)
    gm.does("add_map", file=PICTURE)
    return [
        f"portrait/{Portrait.objects.get().pk}",
        f"picture/{NotePicture.objects.get().key}",
        f"board/tile/{MapPicture.objects.get().pk}/0/0/0",
    ]


def test_an_upload_is_served_through_no_other_door(table, uploads):
    stranger, guest, gm = table.stranger(), table.visitor(), table.gm
    guest.taps("Maëlle")
    doors = [
        *((person.client, person.home) for person in (table.ilan, table.screen, stranger)),
        *((client, gm.home) for client in (Client(), table.ilan.client, stranger.client)),
        (gm.client, f"{gm.home}watch/{table.ilan.id}/"),
        (guest.client, table.ilan.home),
        (Client(), table.campaign.invite_path),
    ]
    for path in uploads:
        served = gm.client.get(gm.home + path)
        assert (served["Content-Type"], served["Cache-Control"][:7]) == ("image/webp", "private")
        for client, home in doors:
            guessed = client.get(home + path, headers={"If-None-Match": served.get("ETag", "")})
            assert guessed.status_code in (401, 404), home + path


def test_a_removed_player_is_served_no_more(table):
    table.maelle.does("set_portrait", creature=table.id("Maëlle"), picture=PICTURE)
    path = table.ilan.home + soup(table.ilan.get()).select_one("img[src^=portrait]")["src"]
    assert table.ilan.client.get(path).status_code == 200
    table.gm.does("remove_player", player=table.ilan.id)
    assert table.ilan.client.get(path).status_code == 401
